; A pool of threads that start when first needed and then sleep between loops.
;
; The calling thread works too, and waits only for helpers that have joined. So a loop finishes even if
; no helper can be started.

; The same as in calls.ll.
%frame = type { [64 x i64], ptr, ptr, [4 x i64] }
; The task and its closure, the number of iterations, how many a thread takes at once, the next one that
; nobody has taken, the message of a failure, and the caller's heap.
%job = type { ptr, ptr, i64, i64, i64, ptr, ptr }

@odsc.mutex = internal global [16 x i64] zeroinitializer
@odsc.wake = internal global [16 x i64] zeroinitializer
@odsc.job = internal global ptr null  ; taken by one caller at a time
@odsc.seats = internal global i64 0   ; how many more helpers the job wants
@odsc.busy = internal global i64 0    ; how many are working on it
@odsc.started = internal global i64 0
@odsc.process = internal global i32 0

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_mutex_init(ptr, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @pthread_cond_init(ptr, ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_broadcast(ptr)
declare i32 @getpid()
declare i32 @sched_yield()
declare i32 @_setjmp(ptr) returns_twice
declare ptr @odsc_frame()
declare void @odsc_set_frame(ptr)
declare void @odsc_fail(ptr) noreturn

; Calls task(closure, begin, end) for parts of 0..count, on up to `threads` threads.
define void @odsc_parallel(ptr %task, ptr %closure, i64 %count, i64 %threads) {
  %job = alloca %job
  %is_small = icmp slt i64 %count, 2
  br i1 %is_small, label %alone, label %claim
claim:
  %claimed = cmpxchg ptr @odsc.job, ptr null, ptr %job acquire monotonic
  %is_ours = extractvalue { ptr, i1 } %claimed, 1
  br i1 %is_ours, label %share, label %alone
alone:
  call void %task(ptr %closure, i64 0, i64 %count)
  ret void
share:
  call void @odsc.describe(ptr %job, ptr %task, ptr %closure, i64 %count, i64 %threads)
  %wanted = call i64 @llvm.smin.i64(i64 %threads, i64 %count)
  %helpers = sub i64 %wanted, 1
  call void @odsc.invite(i64 %helpers)
  call void @odsc.work(ptr %job)
  call void @odsc.dismiss()
  %message_at = getelementptr %job, ptr %job, i32 0, i32 5
  %message = load ptr, ptr %message_at
  %is_fine = icmp eq ptr %message, null
  br i1 %is_fine, label %done, label %failed
failed:
  call void @odsc_fail(ptr %message)
  unreachable
done:
  ret void
}

define internal void @odsc.describe(ptr %job, ptr %task, ptr %closure, i64 %count, i64 %threads) {
  ; Several parts for each thread even out one that starts late or runs slowly.
  %parts = shl i64 %threads, 3
  %share = udiv i64 %count, %parts
  %part = call i64 @llvm.smax.i64(i64 %share, i64 1)
  %with_task = insertvalue %job zeroinitializer, ptr %task, 0
  %with_closure = insertvalue %job %with_task, ptr %closure, 1
  %with_count = insertvalue %job %with_closure, i64 %count, 2
  %with_part = insertvalue %job %with_count, i64 %part, 3
  store %job %with_part, ptr %job
  %frame = call ptr @odsc_frame()
  %is_alone = icmp eq ptr %frame, null
  br i1 %is_alone, label %done, label %share_heap
share_heap:
  %from = getelementptr %frame, ptr %frame, i32 0, i32 2
  %to = getelementptr %job, ptr %job, i32 0, i32 6
  %heap = load ptr, ptr %from
  store ptr %heap, ptr %to
  br label %done
done:
  ret void
}

define internal void @odsc.invite(i64 %helpers) {
  %thread = alloca i64
  ; The pool is new at the first loop, and again in the child of a fork, where its threads are gone.
  %process = call i32 @getpid()
  %owner = load i32, ptr @odsc.process
  %is_new = icmp ne i32 %process, %owner
  br i1 %is_new, label %set_up, label %count
set_up:
  call i32 @pthread_mutex_init(ptr @odsc.mutex, ptr null)
  call i32 @pthread_cond_init(ptr @odsc.wake, ptr null)
  store i64 0, ptr @odsc.started
  store i32 %process, ptr @odsc.process
  br label %count
count:
  %started = load i64, ptr @odsc.started
  %is_short = icmp slt i64 %started, %helpers
  br i1 %is_short, label %start, label %wake
start:
  %error = call i32 @pthread_create(ptr %thread, ptr null, ptr @odsc.helper, ptr null)
  %has_started = icmp eq i32 %error, 0
  br i1 %has_started, label %started_one, label %wake
started_one:
  %more = add i64 %started, 1
  store i64 %more, ptr @odsc.started
  br label %count
wake:
  call i32 @pthread_mutex_lock(ptr @odsc.mutex)
  store atomic i64 %helpers, ptr @odsc.seats monotonic, align 8
  call i32 @pthread_mutex_unlock(ptr @odsc.mutex)
  call i32 @pthread_cond_broadcast(ptr @odsc.wake)
  ret void
}

; Waits for the helpers to finish their last parts, and gives the pool back.
define internal void @odsc.dismiss() {
  call i32 @pthread_mutex_lock(ptr @odsc.mutex)
  store atomic i64 0, ptr @odsc.seats monotonic, align 8
  call i32 @pthread_mutex_unlock(ptr @odsc.mutex)
  br label %check
check:
  %busy = load atomic i64, ptr @odsc.busy acquire, align 8
  %is_idle = icmp eq i64 %busy, 0
  br i1 %is_idle, label %done, label %wait
wait:
  call i32 @sched_yield()
  br label %check
done:
  store atomic ptr null, ptr @odsc.job release, align 8
  ret void
}

define internal ptr @odsc.helper(ptr %unused) {
entry:
  br label %linger
; The next loop often follows at once, and waking from sleep is slow.
linger:
  %turn = phi i32 [ 0, %entry ], [ 0, %join ], [ %next_turn, %yield ]
  %glimpse = load atomic i64, ptr @odsc.seats monotonic, align 8
  %is_wanted = icmp sgt i64 %glimpse, 0
  %is_tired = icmp eq i32 %turn, 400
  %stops = or i1 %is_wanted, %is_tired
  br i1 %stops, label %lock, label %yield
yield:
  call i32 @sched_yield()
  %next_turn = add i32 %turn, 1
  br label %linger
lock:
  call i32 @pthread_mutex_lock(ptr @odsc.mutex)
  br label %check
check:
  %seats = load atomic i64, ptr @odsc.seats monotonic, align 8
  %has_seat = icmp sgt i64 %seats, 0
  br i1 %has_seat, label %join, label %sleep
sleep:
  call i32 @pthread_cond_wait(ptr @odsc.wake, ptr @odsc.mutex)
  br label %check
join:
  atomicrmw sub ptr @odsc.seats, i64 1 monotonic
  atomicrmw add ptr @odsc.busy, i64 1 monotonic
  call i32 @pthread_mutex_unlock(ptr @odsc.mutex)
  %job = load atomic ptr, ptr @odsc.job acquire, align 8
  call void @odsc.work(ptr %job)
  atomicrmw sub ptr @odsc.busy, i64 1 release
  br label %linger
}

; Runs parts of the job in a frame of its own, so that a failure stops here and reaches the caller later.
define internal void @odsc.work(ptr %job) noinline {
  %frame = alloca %frame, align 16
  %outer = call ptr @odsc_frame()
  %job_heap_at = getelementptr %job, ptr %job, i32 0, i32 6
  %heap_at = getelementptr %frame, ptr %frame, i32 0, i32 2
  %heap = load ptr, ptr %job_heap_at
  store ptr %heap, ptr %heap_at
  %is_alone = icmp eq ptr %heap, null
  %inner = select i1 %is_alone, ptr null, ptr %frame
  call void @odsc_set_frame(ptr %inner)
  %jumped = call i32 @_setjmp(ptr %frame)
  %is_first = icmp eq i32 %jumped, 0
  br i1 %is_first, label %run, label %failed
run:
  call void @odsc.take_parts(ptr %job)
  br label %done
failed:
  %from = getelementptr %frame, ptr %frame, i32 0, i32 1
  %to = getelementptr %job, ptr %job, i32 0, i32 5
  %message = load volatile ptr, ptr %from
  store atomic ptr %message, ptr %to monotonic, align 8
  br label %done
done:
  call void @odsc_set_frame(ptr %outer)
  ret void
}

define internal void @odsc.take_parts(ptr %job) noinline {
  %fixed = load { ptr, ptr, i64, i64 }, ptr %job
  %task = extractvalue { ptr, ptr, i64, i64 } %fixed, 0
  %closure = extractvalue { ptr, ptr, i64, i64 } %fixed, 1
  %count = extractvalue { ptr, ptr, i64, i64 } %fixed, 2
  %part = extractvalue { ptr, ptr, i64, i64 } %fixed, 3
  %next_at = getelementptr %job, ptr %job, i32 0, i32 4
  br label %take
take:
  %begin = atomicrmw add ptr %next_at, i64 %part monotonic
  %is_left = icmp slt i64 %begin, %count
  br i1 %is_left, label %run, label %done
run:
  %limit = add i64 %begin, %part
  %end = call i64 @llvm.smin.i64(i64 %limit, i64 %count)
  call void %task(ptr %closure, i64 %begin, i64 %end)
  br label %take
done:
  ret void
}
