"""Find out why a user's file failed. No verdict changes here."""
