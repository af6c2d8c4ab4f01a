#include "broker/telemetry/files.h"

#include "base/descriptor.h"
#include "base/result.h"

#include <QRegularExpression>

#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>

namespace cere::telemetry {

bool isWithin(const QByteArray& path, const QByteArray& folder) {
    return !folder.isEmpty() && path.startsWith(folder) &&
           (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

QByteArray rootOf(const QByteArray& path, const QByteArrayList& roots) {
    QByteArray longest;
    for (const auto& root : roots) {
        if (root.size() > longest.size() && isWithin(path, root))
            longest = root;
    }
    return longest;
}

QByteArray canonical(const QByteArray& path) {
    if (!path.startsWith('/'))
        return {};
    std::error_code error;
    return QByteArray::fromStdString(std::filesystem::weakly_canonical(path.toStdString(), error).native());
}

QByteArray childOf(const QByteArray& folder, const QByteArray& name) {
    return (folder == "/" ? folder : folder + '/') + name;
}

QByteArray relativeTo(const QByteArray& folder, const QByteArray& path) {
    return path.mid(folder == "/" ? 1 : folder.size() + 1);
}

QByteArray readSmallFile(const QByteArray& path, qsizetype limit) {
    const Descriptor file{::open(path.constData(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC)};
    struct stat info = {};
    if (!file || ::fstat(file.get(), &info) != 0 || !S_ISREG(info.st_mode) || info.st_size > limit)
        return {};
    QByteArray content{info.st_size, Qt::Uninitialized};
    content.truncate(::read(file.get(), content.data(), content.size()));
    return content;
}

QString gitHead(const QByteArray& root) {
    constexpr qsizetype limit = 4096;
    auto folder = childOf(root, ".git");
    if (const auto link = readSmallFile(folder, limit).trimmed(); link.startsWith("gitdir: "))
        folder = link.sliced(8).startsWith('/') ? link.sliced(8) : childOf(root, link.sliced(8));
    // A reftable repository has the placeholder ".invalid" here, and no branch starts with a dot.
    static const QRegularExpression form{
        uR"(^(?:ref: refs/heads/([^.\s]\S*)|([0-9a-f]{12})[0-9a-f]{28,52})$)"_s};
    const auto head = form.match(QString::fromUtf8(readSmallFile(folder + "/HEAD", limit).trimmed()));
    return head.captured(2).isEmpty() ? head.captured(1) : u"detached at "_s + head.captured(2);
}

} // namespace cere::telemetry
