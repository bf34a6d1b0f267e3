class Account:
    def __init__(self, balance: int) -> None:
        self.balance = balance

    def deposit(self, amount: int) -> None:
        if amount <= 0:
            raise ValueError("the amount has to be above zero")
        self.balance += amount

    def withdraw(self, amount: int) -> None:
        if not 0 < amount <= self.balance:
            raise ValueError("the amount has to be above zero, and within the balance")
        self.balance -= amount
