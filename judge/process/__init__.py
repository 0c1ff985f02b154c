"""Run any command under limits, through the launcher, and in a sandbox on request."""
