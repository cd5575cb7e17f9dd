"""The wording of shots, fights and wounds, which land and sea share."""
