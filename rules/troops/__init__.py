"""What squads and regiments share: wounds, weapons, and what weather and fire do to them."""
