#include "ui/avatars/tool/archive.h"

#include "base/text.h"

#include <QFileInfo>

#include <sys/stat.h>
#include <zip.h>

namespace cere::ui {
namespace {

using avatars::refuse;

constexpr qint64 archiveLimit = 64 * avatars::mebibyte;
constexpr qint64 entryLimit = 2000;

/// Each entry's index, by its path.
using Entries = QMap<QString, zip_uint64_t>;

QString folderOf(const QString& path) {
    return path.first(path.lastIndexOf(u'/') + 1);
}

class ArchivedFolder : public avatars::Files {
public:
    /// `prefix` is empty or ends in a slash.
    ArchivedFolder(zip_t* archive, Entries entries, QString prefix, QString name)
        : m_archive(archive),
          m_entries(std::move(entries)),
          m_prefix(std::move(prefix)),
          m_name(std::move(name)) {}

    QString name() const override { return m_name; }

    QStringList names() const override {
        QStringList names;
        for (const auto& path : m_entries.keys()) {
            if (folderOf(path) == m_prefix)
                names.append(path.sliced(m_prefix.size()));
        }
        return names;
    }

    Result<QByteArray> read(const QString& path, qint64 limit) const override {
        const auto entry = m_entries.constFind(m_prefix + path);
        zip_stat_t stated;
        if (entry == m_entries.cend() || zip_stat_index(m_archive, *entry, 0, &stated) != 0)
            return refuse(u"%1 is missing."_s.arg(text::elided(path, 120)));
        if (std::cmp_greater(stated.size, limit))
            return avatars::refuseAsTooLarge(path, limit);
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen_index(m_archive, *entry, 0),
                                                                      zip_fclose};
        if (!file)
            return refuse(
                u"%1 cannot be unpacked: %2."_s.arg(path, QString::fromUtf8(zip_strerror(m_archive))));
        // The second read meets the end, where the checksum is tested. A size that lies fails there too.
        QByteArray bytes(static_cast<qsizetype>(stated.size), Qt::Uninitialized);
        char beyond = 0;
        if (zip_fread(file.get(), bytes.data(), stated.size) != bytes.size() ||
            zip_fread(file.get(), &beyond, 1) != 0)
            return refuse(u"%1 is damaged in the archive."_s.arg(path));
        return bytes;
    }

private:
    zip_t* m_archive;
    Entries m_entries;
    QString m_prefix;
    QString m_name;
};

bool isLink(zip_t* archive, zip_uint64_t index) {
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
    return system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16U);
}

Result<Entries> entriesOf(zip_t* archive) {
    const auto count = zip_get_num_entries(archive, 0);
    if (count > entryLimit)
        return refuse(u"The archive has more than the limit of %1 entries."_s.arg(entryLimit));
    Entries entries;
    for (zip_uint64_t index = 0; std::cmp_less(index, count); ++index) {
        const auto path = avatars::containedPath(QString::fromUtf8(zip_get_name(archive, index, 0)));
        if (!path)
            return fail(path.error());
        if (isLink(archive, index))
            return refuse(u"%1 is a link. An archive may hold only files."_s.arg(text::elided(*path, 120)));
        entries.insert(*path, index);
    }
    return entries;
}

} // namespace

Result<avatars::Pack> readArchive(const QString& path) {
    const QFileInfo file{path};
    if (file.size() > archiveLimit)
        return avatars::refuseAsTooLarge(file.fileName(), archiveLimit);
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive{
        file.isFile() ? zip_open(QFile::encodeName(path).constData(), ZIP_RDONLY, nullptr) : nullptr,
        zip_discard};
    if (!archive)
        return refuse(u"%1 is neither a folder nor a readable ZIP file."_s.arg(file.fileName()));
    const auto entries = entriesOf(archive.get());
    if (!entries)
        return fail(entries.error());

    QStringList folders;
    for (const auto& entry : entries->keys()) {
        if (avatars::kindOf(entry.section(u'/', -1)))
            folders.append(folderOf(entry));
    }
    folders.removeDuplicates();
    if (folders.size() > 1)
        return refuse(
            u"The archive holds %1 avatars. Unpack it, and add one folder at a time."_s.arg(folders.size()));
    const auto prefix = folders.value(0);
    const auto name = prefix.isEmpty() ? file.completeBaseName() : prefix.section(u'/', -2, -2);
    return avatars::readPack(ArchivedFolder{archive.get(), *entries, prefix, name});
}

} // namespace cere::ui
