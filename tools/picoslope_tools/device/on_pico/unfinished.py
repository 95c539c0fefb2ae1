# picoslope's main.py. This one stands in for the game while there is no room for two.
print("picoslope: an update was cut off. Your saves are safe. Run picoslope flash again.")
