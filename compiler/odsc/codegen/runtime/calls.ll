; One call into compiled code: the memory that it allocates, and how it fails.
;
; An entry point puts a %frame on its stack, calls odsc_enter, then _setjmp, then the program, then odsc_leave.
; A thread with no frame was entered some other way; it gets the C library's behaviour.

; Room for any system's jmp_buf, the message of a failure, the heap in use, and the frame's own heap.
%frame = type { [64 x i64], ptr, ptr, %heap }
; A spin lock, then a growing array of the live blocks: its address, length and capacity.
%heap = type { i64, ptr, i64, i64 }

@odsc.frame_key = internal global i64 0
@odsc.no_memory = private constant [14 x i8] c"out of memory\00"
@odsc.line = private constant [4 x i8] c"%s\0A\00"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @odsc_start, ptr null }]

declare i32 @pthread_key_create(ptr, ptr)
declare ptr @pthread_getspecific(i64)
declare i32 @pthread_setspecific(i64, ptr)
declare i32 @sched_yield()
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @free(ptr)
declare void @_longjmp(ptr, i32) noreturn
declare i32 @dprintf(i32, ptr, ...)
declare void @abort() noreturn

define void @odsc_start() {
  call i32 @pthread_key_create(ptr @odsc.frame_key, ptr null)
  ret void
}

define ptr @odsc_frame() {
  %key = load i64, ptr @odsc.frame_key
  %frame = call ptr @pthread_getspecific(i64 %key)
  ret ptr %frame
}

define void @odsc_set_frame(ptr %frame) {
  %key = load i64, ptr @odsc.frame_key
  call i32 @pthread_setspecific(i64 %key, ptr %frame)
  ret void
}

define void @odsc_enter(ptr %frame) {
  %message_at = getelementptr %frame, ptr %frame, i32 0, i32 1
  %heap_at = getelementptr %frame, ptr %frame, i32 0, i32 2
  %heap = getelementptr %frame, ptr %frame, i32 0, i32 3
  store ptr null, ptr %message_at
  store ptr %heap, ptr %heap_at
  store %heap zeroinitializer, ptr %heap
  call void @odsc_set_frame(ptr %frame)
  ret void
}

; Frees what the call left allocated. Returns the message of its failure, or null.
define ptr @odsc_leave(ptr %frame) {
entry:
  %heap_at = getelementptr %frame, ptr %frame, i32 0, i32 3
  %heap = load %heap, ptr %heap_at
  %blocks = extractvalue %heap %heap, 1
  %count = extractvalue %heap %heap, 2
  br label %next
next:
  %i = phi i64 [ 0, %entry ], [ %following, %release ]
  %is_done = icmp eq i64 %i, %count
  br i1 %is_done, label %done, label %release
release:
  %slot = getelementptr ptr, ptr %blocks, i64 %i
  %block = load ptr, ptr %slot
  call void @free(ptr %block)
  %following = add i64 %i, 1
  br label %next
done:
  call void @free(ptr %blocks)
  call void @odsc_set_frame(ptr null)
  %message_at = getelementptr %frame, ptr %frame, i32 0, i32 1
  %message = load ptr, ptr %message_at
  ret ptr %message
}

define void @odsc_fail(ptr %message) noreturn cold {
  %frame = call ptr @odsc_frame()
  %is_alone = icmp eq ptr %frame, null
  br i1 %is_alone, label %abort, label %unwind
unwind:
  %message_at = getelementptr %frame, ptr %frame, i32 0, i32 1
  store ptr %message, ptr %message_at
  call void @_longjmp(ptr %frame, i32 1)
  unreachable
abort:
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @odsc.line, ptr %message)
  call void @abort()
  unreachable
}

; Locks the heap of this thread's frame and returns it. Null if there is no frame.
define internal ptr @odsc.lock_heap() {
  %frame = call ptr @odsc_frame()
  %is_alone = icmp eq ptr %frame, null
  br i1 %is_alone, label %none, label %try
try:
  %heap_at = getelementptr %frame, ptr %frame, i32 0, i32 2
  %heap = load ptr, ptr %heap_at
  %was = atomicrmw xchg ptr %heap, i64 1 acquire
  %was_free = icmp eq i64 %was, 0
  br i1 %was_free, label %locked, label %wait
wait:
  call i32 @sched_yield()
  br label %try
locked:
  ret ptr %heap
none:
  ret ptr null
}

; Adds a block to a locked heap. False if there is no memory for that.
define internal i1 @odsc.record(ptr %heap, ptr %block) {
entry:
  %blocks_at = getelementptr %heap, ptr %heap, i32 0, i32 1
  %count_at = getelementptr %heap, ptr %heap, i32 0, i32 2
  %capacity_at = getelementptr %heap, ptr %heap, i32 0, i32 3
  %old = load ptr, ptr %blocks_at
  %count = load i64, ptr %count_at
  %capacity = load i64, ptr %capacity_at
  %is_full = icmp eq i64 %count, %capacity
  br i1 %is_full, label %grow, label %append
grow:
  %doubled = shl i64 %capacity, 1
  %larger = add i64 %doubled, 16
  %bytes = shl i64 %larger, 3
  %new = call ptr @realloc(ptr %old, i64 %bytes)
  %has_failed = icmp eq ptr %new, null
  br i1 %has_failed, label %failed, label %grown
grown:
  store ptr %new, ptr %blocks_at
  store i64 %larger, ptr %capacity_at
  br label %append
append:
  %blocks = phi ptr [ %old, %entry ], [ %new, %grown ]
  %slot = getelementptr ptr, ptr %blocks, i64 %count
  store ptr %block, ptr %slot
  %more = add i64 %count, 1
  store i64 %more, ptr %count_at
  ret i1 true
failed:
  ret i1 false
}

define noalias ptr @odsc_malloc(i64 %size) {
  %at_least_one = call i64 @llvm.umax.i64(i64 %size, i64 1)
  %block = call ptr @malloc(i64 %at_least_one)
  %has_failed = icmp eq ptr %block, null
  br i1 %has_failed, label %failed, label %lock
lock:
  %heap = call ptr @odsc.lock_heap()
  %is_alone = icmp eq ptr %heap, null
  br i1 %is_alone, label %done, label %record
record:
  %is_recorded = call i1 @odsc.record(ptr %heap, ptr %block)
  store atomic i64 0, ptr %heap release, align 8
  br i1 %is_recorded, label %done, label %failed
done:
  ret ptr %block
failed:
  call void @free(ptr %block)
  call void @odsc_fail(ptr @odsc.no_memory)
  unreachable
}

; Lets a block outlive the call. The search starts at the newest, which is usually the one.
define void @odsc_keep(ptr %block) {
entry:
  %heap = call ptr @odsc.lock_heap()
  %is_alone = icmp eq ptr %heap, null
  br i1 %is_alone, label %done, label %start
start:
  %blocks_at = getelementptr %heap, ptr %heap, i32 0, i32 1
  %count_at = getelementptr %heap, ptr %heap, i32 0, i32 2
  %blocks = load ptr, ptr %blocks_at
  %count = load i64, ptr %count_at
  br label %next
next:
  %left = phi i64 [ %count, %start ], [ %i, %compare ]
  %is_absent = icmp eq i64 %left, 0
  br i1 %is_absent, label %unlock, label %compare
compare:
  %i = sub i64 %left, 1
  %slot = getelementptr ptr, ptr %blocks, i64 %i
  %candidate = load ptr, ptr %slot
  %is_found = icmp eq ptr %candidate, %block
  br i1 %is_found, label %remove, label %next
remove:
  %fewer = sub i64 %count, 1
  %last_slot = getelementptr ptr, ptr %blocks, i64 %fewer
  %last = load ptr, ptr %last_slot
  store ptr %last, ptr %slot
  store i64 %fewer, ptr %count_at
  br label %unlock
unlock:
  store atomic i64 0, ptr %heap release, align 8
  br label %done
done:
  ret void
}

define void @odsc_free(ptr %block) {
  call void @odsc_keep(ptr %block)
  call void @free(ptr %block)
  ret void
}
