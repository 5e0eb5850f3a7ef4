packages:
  - packages/*
  - examples
  - tests
failIfNoMatch: true
linkWorkspacePackages: true
allowBuilds:
  "@photostructure/sqlite": false
  esbuild: false
