"""Drawing a sea battle."""
