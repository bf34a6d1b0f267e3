CFLAGS = -std=c11 -O2

reverse: main.o stack.o
	$(CC) -o $@ $^

main.o stack.o: stack.h
