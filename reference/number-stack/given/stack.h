#pragma once

struct node {
    int value;
    struct node* next;
};

/* Returns the new top. An empty stack is NULL. */
struct node* push(struct node* top, int value);
/* Frees the top, which is not NULL, and returns the node below it. */
struct node* pop(struct node* top);
