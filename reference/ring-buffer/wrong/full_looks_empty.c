/* Works the size out from the two ends, which meet both when it is empty and when it is full. */
#include <stdbool.h>
#include <stdlib.h>

typedef struct RingBuffer {
    int items[8], capacity, front, back;
} RingBuffer;

RingBuffer* ring_buffer_new(int capacity) {
    RingBuffer* self = calloc(1, sizeof *self);
    self->capacity = capacity;
    return self;
}

bool ring_buffer_push(RingBuffer* self, int x) {
    if (self->back - self->front == self->capacity) return false;
    self->items[self->back++ % self->capacity] = x;
    return true;
}

int ring_buffer_pop(RingBuffer* self) { return self->items[self->front++ % self->capacity]; }

int ring_buffer_size(RingBuffer* self) { return (self->back - self->front) % self->capacity; }
