"""Aiming and firing a ship's guns."""
