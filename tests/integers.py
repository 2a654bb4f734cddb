"""An integer that is no int, as NumPy's are."""


class Index:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number
