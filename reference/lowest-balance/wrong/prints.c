// Wrong: prints the answer, and writes no file.
#include <stdio.h>
int main(void) {
    FILE* ledger = fopen("ledger.txt", "r");
    long change, balance = 0, lowest = 0;
    fscanf(ledger, "%*d");
    while (fscanf(ledger, "%ld", &change) == 1)
        if ((balance += change) < lowest) lowest = balance;
    printf("%ld\n", lowest);
}
