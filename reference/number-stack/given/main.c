#include <stdio.h>
#include <stdlib.h>

#include "stack.h"

int main(void) {
    struct node* top = NULL;
    char word[16];
    while (scanf("%15s", word) == 1) top = push(top, (int)strtol(word, NULL, 10));
    for (; top != NULL; top = pop(top)) printf("%d ", top->value);
    puts("");
    return 0;
}
