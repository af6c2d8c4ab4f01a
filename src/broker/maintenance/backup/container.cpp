#include "broker/maintenance/backup/container.h"

#include "base/json.h"
#include "base/text.h"
#include "broker/memory/store/tables.h"
#include "broker/storage/profiles.h"
#include "broker/storage/schema.h"

#include <QCryptographicHash>
#include <QStorageInfo>

#include <future>

#include <zip.h>

namespace cere::maintenance {

BOOST_DESCRIBE_STRUCT(Manifest, (),
                      (createdAt, schema, memorySchema, includesConversations, conversations, notes, capsules,
                       memories, erasures))

namespace {

constexpr auto formatName = "cere-backup"_L1;
constexpr int formatVersion = 1;
constexpr auto manifestName = "manifest.json"_L1;
constexpr auto sumsName = "BLAKE2SUMS"_L1;
constexpr auto algorithm = QCryptographicHash::Blake2b_512;
constexpr qint64 chunkSize = qint64{256} * 1024;
constexpr qint64 smallLimit = qint64{64} * 1024 * 1024;
constexpr quint64 memberLimit = quint64{1} << 40;

std::unexpected<Error> fileFailure(const QFile& file) {
    return fail(ErrorCode::Storage,
                u"Cere could not write %1: %2."_s.arg(file.fileName(), file.errorString()));
}

Result<void> writeWhole(const QString& path, const QByteArray& content) {
    QFile file{path};
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush())
        return fileFailure(file);
    return {};
}

Result<QByteArray> sumsOf(const QDir& folder, const QStringList& members) {
    QByteArray sums;
    for (const auto& member : members) {
        QFile file{folder.filePath(member)};
        QCryptographicHash hash{algorithm};
        if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file))
            return fileFailure(file);
        sums += hash.result().toHex() + "  " + member.toUtf8() + '\n';
    }
    return sums;
}

/// The last member. It is worked out on another core while libzip writes those before it.
struct LateSums {
    std::shared_future<Result<QByteArray>> made;
    qsizetype taken = 0;

    static zip_int64_t serve(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
        auto& self = *static_cast<LateSums*>(state);
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_STAT:
            zip_stat_init(static_cast<zip_stat_t*>(data));
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_READ: {
            const auto piece =
                self.made.get().value_or(QByteArray{}).mid(self.taken, static_cast<qsizetype>(size));
            self.taken += piece.size();
            std::ranges::copy(piece, static_cast<char*>(data));
            return piece.size();
        }
        default:
            return 0;
        }
    }
};

bool addStored(zip_t* archive, const QString& member, zip_source_t* source) {
    const auto index = source == nullptr ? -1 : zip_file_add(archive, member.toUtf8().constData(), source, 0);
    if (index < 0)
        zip_source_free(source);
    return index >= 0 && zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0;
}

Result<void> writeZip(const QDir& folder, const QStringList& members, const QString& file,
                      OnProgress onProgress) {
    auto* archive = zip_open(QFile::encodeName(file).constData(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    if (archive == nullptr)
        return fail(ErrorCode::Storage, qt_error_string(errno));
    const auto report = [](zip_t*, double share, void* listener) {
        (*static_cast<OnProgress*>(listener))(u"Writing"_s, static_cast<int>(100 * share));
    };
    zip_register_progress_callback_with_state(archive, 0.01, report, nullptr, &onProgress);
    const auto addFile = [&](const QString& member) {
        return addStored(
            archive, member,
            zip_source_file(archive, QFile::encodeName(folder.filePath(member)).constData(), 0, 0));
    };
    LateSums sums{.made = std::async(std::launch::async, sumsOf, QDir{folder.path()}, members)};
    if (std::ranges::all_of(members, addFile) &&
        addStored(archive, sumsName, zip_source_function(archive, &LateSums::serve, &sums)) &&
        zip_close(archive) == 0)
        return sums.made.get() ? Result<void>{} : fail(sums.made.get().error());
    const auto cause = QString::fromUtf8(zip_strerror(archive));
    zip_discard(archive);
    return fail(ErrorCode::Storage, cause);
}

} // namespace

Result<void> pack(const QDir& folder, QStringList members, const Manifest& manifest, const QString& file,
                  const OnProgress& onProgress) {
    auto described = json::write(manifest).toObject();
    described.insert("format"_L1, formatName);
    described.insert("version"_L1, formatVersion);
    if (const auto written = writeWhole(folder.filePath(manifestName), QJsonDocument{described}.toJson());
        !written)
        return written;
    members.prepend(manifestName);

    const auto partial = u"%1.%2.partial"_s.arg(file, text::newId());
    auto done = writeZip(folder, members, partial, onProgress);
    done = done ? profiles::flush(partial)
                : fail(ErrorCode::Storage, u"Cere could not write %1: %2."_s.arg(file, done.error().message));
    if (done)
        done = profiles::move(partial, file);
    QFile::remove(partial);
    return done;
}

std::unexpected<Error> Container::refusal(const QString& cause) const {
    return fail(ErrorCode::InvalidParams, u"%1 %2. Nothing was changed."_s.arg(m_file, cause));
}

Result<Container> Container::open(const QString& file) {
    Container container;
    container.m_file = file;
    QFile raw{file};
    if (!QFileInfo{file}.isFile())
        return container.refusal(u"is not a file"_s);
    if (!raw.open(QIODevice::ReadOnly))
        return container.refusal(u"cannot be read: "_s + raw.errorString());
    auto* archive = zip_open(QFile::encodeName(file).constData(), ZIP_RDONLY | ZIP_CHECKCONS, nullptr);
    if (archive == nullptr)
        return container.refusal(raw.read(2) == "PK" ? u"is cut short or damaged"_s
                                                     : u"is not a Cere backup"_s);
    container.m_zip.reset(archive, zip_discard);
    auto checked = container.readManifest();
    if (checked)
        checked = container.readIndex();
    return checked ? Result<Container>{container} : fail(checked.error());
}

Result<void> Container::readManifest() {
    const auto text = zip_name_locate(m_zip.get(), manifestName.data(), 0) < 0 ? Result<QByteArray>{}
                                                                               : readSmall(manifestName);
    if (!text)
        return fail(text.error());
    const auto described = QJsonDocument::fromJson(*text).object();
    if (described["format"_L1] != formatName)
        return refusal(u"is not a Cere backup"_s);
    if (described["version"_L1].toInteger() > formatVersion ||
        described["schema"_L1].toInteger() > std::ssize(stateSchema().migrations) ||
        described["memorySchema"_L1].toInteger() > std::ssize(memory::migrations()))
        return refusal(u"was made by a newer Cere. Update Cere to restore it"_s);
    const auto manifest = json::read<Manifest>(described, u"manifest"_s);
    if (!manifest)
        return refusal(u"is damaged (%1)"_s.arg(manifest.error().message));
    m_manifest = *manifest;

    const auto sums = readSmall(sumsName);
    if (!sums)
        return fail(sums.error());
    for (const auto& line : sums->trimmed().split('\n'))
        m_sums.insert(QString::fromUtf8(line).section("  "_L1, 1), line.left(line.indexOf(' ')));
    m_checksum = QString::fromLatin1(QCryptographicHash::hash(*sums, algorithm).toHex().first(32));
    if (m_sums.take(manifestName) != QCryptographicHash::hash(*text, algorithm).toHex())
        return refusal(u"was altered: its manifest does not match its checksum"_s);
    return {};
}

Result<void> Container::readIndex() {
    // Only these names are ever written, so no member can leave the folder.
    static const QRegularExpression known{
        uR"(\A(cere\.sqlite|memory/memory\.sqlite|attachments/\w{1,64}\.\w{1,8})\z)"_s};
    for (zip_int64_t index = 0; index < zip_get_num_entries(m_zip.get(), 0); ++index) {
        zip_stat_t entry{};
        if (zip_stat_index(m_zip.get(), index, 0, &entry) != 0 || entry.size > memberLimit)
            return refusal(u"is damaged"_s);
        const auto name = QString::fromUtf8(entry.name);
        if (name == manifestName || name == sumsName)
            continue;
        if (!known.match(name).hasMatch())
            return refusal(u"holds “%1”, a path that no backup has"_s.arg(text::elided(name, 120)));
        m_sizes.insert(name, static_cast<qint64>(entry.size));
    }
    if (m_sizes.keys() != m_sums.keys() || !m_sizes.contains(u"cere.sqlite"_s))
        return refusal(u"was altered: a member was added or removed"_s);
    return {};
}

Result<void> Container::read(const QString& member, const Sink& sink) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> source{
        zip_fopen(m_zip.get(), member.toUtf8().constData(), 0), zip_fclose};
    QByteArray chunk{chunkSize, Qt::Uninitialized};
    for (qint64 room = m_sizes.value(member, smallLimit);;) {
        const auto size = source ? zip_fread(source.get(), chunk.data(), chunkSize) : -1;
        room -= size;
        if (size < 0 || room < 0)
            return refusal(u"is damaged or was altered: %1 cannot be read whole"_s.arg(member));
        if (size == 0)
            return {};
        if (const auto taken = sink(QByteArrayView{chunk}.first(size)); !taken)
            return taken;
    }
}

Result<QByteArray> Container::readSmall(const QString& member) const {
    QByteArray content;
    const auto whole = read(member, [&](QByteArrayView bytes) {
        content.append(bytes);
        return Result<void>{};
    });
    return whole ? Result<QByteArray>{content} : fail(whole.error());
}

Result<void> Container::unpack(const QDir& folder, const OnProgress& onProgress) const {
    const auto total = std::accumulate(m_sizes.begin(), m_sizes.end(), qint64{1});
    if (const auto room = QStorageInfo{folder}.bytesAvailable(); room >= 0 && room < total) {
        return refusal(u"needs %1, and the disk of %2 is too full for that"_s.arg(
            QLocale::c().formattedDataSize(total), folder.path()));
    }
    qint64 done = 0;
    QSet<QString> folders;
    for (const auto& member : m_sizes.keys()) {
        QFile file{folder.filePath(member)};
        QCryptographicHash hash{algorithm};
        folders.insert(QFileInfo{file}.path());
        folder.mkpath(QFileInfo{file}.path());
        if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            return fileFailure(file);
        auto copied = read(member, [&](QByteArrayView bytes) -> Result<void> {
            hash.addData(bytes);
            onProgress(u"Checking"_s, static_cast<int>(100 * (done += bytes.size()) / total));
            return file.write(bytes.data(), bytes.size()) == bytes.size() ? Result<void>{}
                                                                          : fileFailure(file);
        });
        if (copied && hash.result().toHex() != m_sums[member])
            return refusal(u"was altered: %1 does not match its checksum"_s.arg(member));
        if (copied)
            copied = profiles::flush(file.fileName());
        if (!copied)
            return copied;
    }
    for (const auto& each : std::as_const(folders)) {
        if (const auto flushed = profiles::flush(each); !flushed)
            return flushed;
    }
    return {};
}

} // namespace cere::maintenance
