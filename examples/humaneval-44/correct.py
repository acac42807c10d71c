def change_base(x, base):
    rest, digit = divmod(x, base)
    return (change_base(rest, base) if rest else "") + str(digit)
