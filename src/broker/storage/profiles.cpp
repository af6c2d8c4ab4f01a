#include "broker/storage/profiles.h"

#include "base/descriptor.h"

#include <QDir>

#include <fcntl.h>
#include <sys/file.h>

namespace cere::profiles {
namespace {

constexpr std::array parts{"cere.sqlite"_L1, "cere.sqlite-wal"_L1, "cere.sqlite-shm"_L1, "memory"_L1,
                           "attachments"_L1};

Descriptor openToRead(const QString& path) {
    return Descriptor{::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC)};
}

std::unexpected<Error> writeFailure(const QString& path) {
    return fail(ErrorCode::Storage, u"Cere could not write %1: %2."_s.arg(path, qt_error_string(errno)));
}

QStringList foldersIn(const QString& path) {
    return QDir{path}.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Name);
}

Result<void> moveParts(const QDir& from, const QDir& to) {
    for (const auto part : parts) {
        if (const auto moved =
                from.exists(part) ? move(from.filePath(part), to.filePath(part)) : Result<void>{};
            !moved)
            return moved;
    }
    return {};
}

} // namespace

QString scratchFolder(const QString& state) {
    return state + "/scratch"_L1;
}

QString scratchLock(const QString& state) {
    return state + "/scratch.lock"_L1;
}

void sweepScratch(const QString& state) {
    if (const auto lock = openToRead(scratchLock(state)); lock && ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0)
        QDir{scratchFolder(state)}.removeRecursively();
}

QString keptFolder(const QString& state) {
    return state + "/kept"_L1;
}

QStringList kept(const QString& state) {
    return foldersIn(keptFolder(state));
}

Result<void> flush(const QString& path) {
    if (const auto file = openToRead(path); !file || ::fsync(file.get()) != 0)
        return writeFailure(path);
    return {};
}

Result<void> move(const QString& from, const QString& to) {
    if (::rename(QFile::encodeName(from).constData(), QFile::encodeName(to).constData()) != 0)
        return writeFailure(to);
    return flush(QFileInfo{to}.path());
}

Result<void> swapIn(const QString& state, const QString& staged, const QString& keptName) {
    const auto outgoing = staged + "/outgoing"_L1;
    if (!QDir{outgoing}.mkpath(keptName) || !QDir{}.mkpath(keptFolder(state)))
        return writeFailure(outgoing);
    auto done = flush(outgoing);
    if (done)
        done = flush(staged);
    if (done)
        done = move(staged, state + "/incoming"_L1);
    return done ? finishSwap(state) : done;
}

Result<void> finishSwap(const QString& state) {
    QDir incoming{state + "/incoming"_L1};
    if (!incoming.exists())
        return {};
    // While this folder is there, the parts in the state folder are the old profile's.
    const QDir outgoing{incoming.filePath(u"outgoing"_s)};
    for (const auto& name : foldersIn(outgoing.path())) {
        auto done = moveParts(state, outgoing.filePath(name));
        if (done)
            done = move(outgoing.filePath(name), QDir{keptFolder(state)}.filePath(name));
        if (!done)
            return done;
    }
    if (const auto moved = moveParts(incoming, state); !moved)
        return moved;
    incoming.removeRecursively();
    return {};
}

} // namespace cere::profiles
