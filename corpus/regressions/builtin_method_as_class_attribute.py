class Holder:
    shout = str.upper
print(Holder.shout("a"))
Holder().shout
