// Command terraform-provider-acme serves the lab's faulty provider. It takes its
// version from its file name, so that one build stands for several releases.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"github.com/tftriage/tftriage/internal/lab/provider"
	"github.com/tftriage/tftriage/internal/lab/remote"
)

func main() {
	_, release, _ := strings.Cut(filepath.Base(os.Args[0]), "_v")
	api := remote.API{Dir: os.Getenv(remote.DirVariable)}
	server, err := provider.New(context.Background(), api, provider.Release(release))
	if err != nil {
		log.Fatal(err)
	}
	if err := tf5server.Serve("registry.terraform.io/acme/acme", server); err != nil {
		log.Fatal(err)
	}
}
