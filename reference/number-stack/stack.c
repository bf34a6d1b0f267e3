#include "stack.h"

#include <stdlib.h>

struct node* push(struct node* top, int value) {
    struct node* added = malloc(sizeof *added);
    if (added == NULL) abort();
    *added = (struct node){value, top};
    return added;
}

struct node* pop(struct node* top) {
    struct node* below = top->next;
    free(top);
    return below;
}
