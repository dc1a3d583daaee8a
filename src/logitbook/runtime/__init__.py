"""Python in WebAssembly, for the site and the grader: fetching, packing and starting it."""
