"""The commands that rebuild the data which ships with the package. Nothing else imports them."""
