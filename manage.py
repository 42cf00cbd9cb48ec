#!/usr/bin/env python3
from cds.cli import main

if __name__ == "__main__":
    main()
