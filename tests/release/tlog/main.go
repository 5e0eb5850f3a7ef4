// Reads lines of JSON, each a list of entries in hex, and prints the root of each list by Go's checksum database.
package main

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"

	"golang.org/x/mod/sumdb/tlog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	for input := json.NewDecoder(os.Stdin); input.More(); {
		var entries []string
		must(0, input.Decode(&entries))
		var stored []tlog.Hash
		reader := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, _ error) {
			for _, index := range indexes {
				hashes = append(hashes, stored[index])
			}
			return
		})
		for n, entry := range entries {
			stored = append(stored, must(tlog.StoredHashes(int64(n), must(hex.DecodeString(entry)), reader))...)
		}
		root := must(tlog.TreeHash(int64(len(entries)), reader))
		fmt.Println(hex.EncodeToString(root[:]))
	}
}
