#include "broker/memory/store/registry.h"

#include "base/descriptor.h"
#include "base/json.h"

#include <QFile>

#include <fcntl.h>

namespace cere::memory {

BOOST_DESCRIBE_STRUCT(Registry::Entry, (), (erasure, time, expired, ids))

namespace {

constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
constexpr auto purgeDueSuffix = ".purge-due"_L1;

std::unexpected<Error> registryFailure(const QFile& file) {
    return fail(ErrorCode::Storage, u"Cere could not use its list of erasures, %1: %2."_s.arg(
                                        file.fileName(), file.errorString()));
}

bool syncFolderOf(const QString& path) {
    const Descriptor folder{
        ::open(QFile::encodeName(QFileInfo{path}.path()).constData(), O_RDONLY | O_CLOEXEC)};
    return folder && ::fsync(folder.get()) == 0;
}

} // namespace

Result<QList<Registry::Entry>> Registry::read() const {
    QFile file{m_path};
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadWrite))
        return registryFailure(file);
    QList<Entry> entries;
    for (qint64 number = 1; !file.atEnd(); ++number) {
        const auto line = file.readLine();
        const auto entry = json::read<Entry>(json::parse(line).value_or(QJsonValue{}), u"entry"_s);
        const bool isEnded = line.endsWith('\n');
        if (entry) {
            entries.append(*entry);
            if (!isEnded && !file.putChar('\n'))
                return registryFailure(file);
        } else if (!isEnded) {
            if (!file.resize(file.size() - line.size()))
                return registryFailure(file);
        } else if (!line.trimmed().isEmpty()) {
            return fail(
                ErrorCode::Storage,
                u"Line %1 of %2 is damaged, so memory cannot tell what it must not recall. Remove that line, "
                "and Cere writes it again from the database."_s.arg(QString::number(number), m_path));
        }
    }
    return entries;
}

Result<void> Registry::append(const Entry& entry) const {
    QFile file{m_path};
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered, ownerOnly))
        return registryFailure(file);
    const auto size = file.size();
    const auto line = json::serialise(json::write(entry)) + '\n';
    if (file.write(line) == line.size() && ::fsync(file.handle()) == 0 && syncFolderOf(m_path))
        return {};
    const auto failure = registryFailure(file);
    file.resize(size);
    return failure;
}

bool Registry::isPurgeDue() const {
    return QFile::exists(m_path + purgeDueSuffix);
}

void Registry::setPurgeDue(bool due) const {
    QFile flag{m_path + purgeDueSuffix};
    if (due ? !flag.open(QIODevice::WriteOnly, ownerOnly) : flag.exists() && !flag.remove())
        qWarning().noquote() << registryFailure(flag).error().message;
}

} // namespace cere::memory
