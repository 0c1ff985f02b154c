"""What a problem is, and how one is loaded from a set or a folder of cases."""
