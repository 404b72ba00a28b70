"""Goods and money: trading, loot and the stash, over each game's own inventory."""
