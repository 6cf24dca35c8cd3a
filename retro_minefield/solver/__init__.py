"""What the numbers prove. The solver sees what the player sees, never the mines."""
