"""What every other package needs: errors, text, files, the cache and the terminal."""
