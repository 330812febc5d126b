"""`python benchmarks [ROW ...]`: the table of docs/performance.md."""

from speed.table import main

if __name__ == "__main__":
    main()
