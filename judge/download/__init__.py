"""Make a problem of a download: a package, or a folder of cases in any layout."""
