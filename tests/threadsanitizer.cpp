// Linked into every program under the thread sanitizer. A distribution's Qt is not built for it, so this
// tells it where Qt hands work from one thread to another. The signatures are those of Qt 6.4.

#include <QEvent>
#include <QThreadPool>

#include <cstdarg>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

template <class Function>
Function* original(const char* symbol) {
    return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, symbol));
}

/// Stands for all queued signals at once.
char signalQueue = 0;
char finishedJobs = 0;

const bool followsEvents = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void** delivery) {
    if (const auto type = static_cast<QEvent*>(delivery[1])->type();
        type == QEvent::MetaCall || type == QEvent::DeferredDelete)
        __tsan_acquire(&signalQueue);
    return false;
});

using Slot = QtPrivate::QSlotObjectBase;

class PostedCall : public Slot {
public:
    explicit PostedCall(Slot* call) : Slot(&serve), m_call(call) {}

private:
    static void serve(int operation, Slot* slot, QObject* receiver, void** arguments, bool*) {
        __tsan_acquire(slot);
        auto* self = static_cast<PostedCall*>(slot);
        if (operation == Call) {
            self->m_call->call(receiver, arguments);
            __tsan_release(slot);
        } else if (operation == Destroy) {
            self->m_call->destroyIfLastRef();
            delete self;
        }
    }

    Slot* m_call;
};

class PooledJob : public QRunnable {
public:
    PooledJob(std::function<void()> work, void* queue) : m_work(std::move(work)), m_queue(queue) {
        __tsan_release(&m_work);
    }

    void run() override {
        __tsan_acquire(&m_work);
        __tsan_acquire(m_queue != nullptr ? m_queue : this);
        std::exchange(m_work, {})();
        __tsan_release(m_queue != nullptr ? m_queue : this);
        __tsan_release(&finishedJobs);
    }

private:
    std::function<void()> m_work;
    void* m_queue;
};

} // namespace

bool QMetaObject::invokeMethodImpl(QObject* object, Slot* slot, Qt::ConnectionType type, void* result) {
    auto* call = new PostedCall{slot};
    __tsan_release(call);
    const bool invoked = original<bool(QObject*, Slot*, Qt::ConnectionType, void*)>(
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv")(
        object, call, type, result);
    if (type == Qt::BlockingQueuedConnection)
        __tsan_acquire(call);
    return invoked;
}

void QThreadPool::start(std::function<void()> job, int priority) {
    // A pool of one thread also orders its jobs among themselves.
    start(new PooledJob{std::move(job), maxThreadCount() == 1 ? this : nullptr}, priority);
}

bool QThreadPool::waitForDone(int milliseconds) {
    const bool isDone =
        original<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi")(this, milliseconds);
    __tsan_acquire(&finishedJobs);
    return isDone;
}

void QMetaObject::activate(QObject* sender, const QMetaObject* type, int signal, void** arguments) {
    static auto* const emitSignal = original<void(QObject*, const QMetaObject*, int, void**)>(
        "_ZN11QMetaObject8activateEP7QObjectPKS_iPPv");
    __tsan_release(&signalQueue);
    emitSignal(sender, type, signal, arguments);
}

/// Qt copies a queued signal's arguments after the release above.
extern "C" [[gnu::visibility("default")]] const char* __tsan_default_suppressions() {
    return "race:QtPrivate::QMetaTypeForType\n";
}

/// The sanitizer cannot follow a child that shares its parent's memory, as Qt's do.
extern "C" [[gnu::visibility("default")]] int clone(int (*child)(void*), void*, int, void* argument,
                                                    ...) noexcept {
    const pid_t pid = ::fork();
    if (pid == 0)
        ::_exit(child(argument));
    va_list rest;
    va_start(rest, argument);
    if (pid > 0)
        *va_arg(rest, int*) = static_cast<int>(::syscall(SYS_pidfd_open, pid, 0));
    va_end(rest);
    return pid;
}
