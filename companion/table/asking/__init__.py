"""What the table is asked, and what each answer does to the game. Every view draws the same `Ask`."""
