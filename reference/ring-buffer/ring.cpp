#include <deque>
#include <stdexcept>

class RingBuffer {
public:
    explicit RingBuffer(int capacity) : capacity_(capacity) {}

    bool push(int x) {
        if (size() == capacity_) return false;
        items_.push_back(x);
        return true;
    }

    int pop() {
        if (items_.empty()) throw std::out_of_range("the buffer is empty");
        const int front = items_.front();
        items_.pop_front();
        return front;
    }

    int size() const { return static_cast<int>(items_.size()); }

private:
    int capacity_;
    std::deque<int> items_;
};
