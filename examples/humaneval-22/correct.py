def filter_integers(values):
    return [value for value in values if type(value) is int]
