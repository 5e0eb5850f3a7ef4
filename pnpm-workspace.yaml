packages:
  - packages/*
  - examples
  - tests
failIfNoMatch: true
linkWorkspacePackages: true
# No dependency needs its install script, and the root's `prepare` is a full build that only packing needs.
ignoreScripts: true
