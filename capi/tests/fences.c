// Tells ThreadSanitizer about the fences in Rust's standard library, which it would ignore.
//
// `Arc` and `Weak` change a count, and then the last owner acquires it with a fence. Unless that is
// seen, freeing the memory looks like a race with the other owners. The linker sends the library's
// calls here, because of `--wrap`.

#include <stdint.h>

void __tsan_acquire(void *address);
int64_t __real___tsan_atomic64_fetch_sub(int64_t *count, int64_t step, int order);
int64_t __real___tsan_atomic64_compare_exchange_val(int64_t *count, int64_t old, int64_t new, int order, int on_failure);
void __real___tsan_atomic_thread_fence(int order);

static _Thread_local int64_t *last_count;

int64_t __wrap___tsan_atomic64_fetch_sub(int64_t *count, int64_t step, int order) {
  last_count = count;
  return __real___tsan_atomic64_fetch_sub(count, step, order);
}

int64_t __wrap___tsan_atomic64_compare_exchange_val(int64_t *count, int64_t old, int64_t new, int order, int on_failure) {
  last_count = count;
  return __real___tsan_atomic64_compare_exchange_val(count, old, new, order, on_failure);
}

void __wrap___tsan_atomic_thread_fence(int order) {
  __real___tsan_atomic_thread_fence(order);
  if (order == __ATOMIC_ACQUIRE && last_count) __tsan_acquire(last_count);
}
