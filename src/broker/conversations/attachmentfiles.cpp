#include "broker/conversations/attachmentfiles.h"

#include "base/paths.h"
#include "base/savefile.h"
#include "base/text.h"

#include <QFileInfo>
#include <QStringDecoder>
#include <QUuid>

namespace cere::attachments {
namespace {

using protocol::Attachment;

constexpr qint64 imageLimit = qint64{20} * 1024 * 1024;
constexpr qint64 textLimit = qint64{1024} * 1024;

QString imageMime(const QByteArray& start) {
    if (start.startsWith("\x89PNG\r\n\x1a\n"))
        return u"image/png"_s;
    if (start.startsWith("\xff\xd8\xff"))
        return u"image/jpeg"_s;
    return start.startsWith("RIFF") && start.mid(8, 4) == "WEBP" ? u"image/webp"_s : QString{};
}

QString shownName(const QString& name) {
    return text::elided(text::withoutControls(name).simplified(), 200);
}

QDir copiesFolder(const sql::Connection& connection) {
    return QFileInfo{connection.path()}.dir().filePath(u"attachments"_s);
}

/// Agents tell an image's type by its ending.
QString copyPath(const sql::Connection& connection, const QString& id, const QString& mime) {
    return copiesFolder(connection)
        .filePath(id + u'.' + (mime.startsWith("image/"_L1) ? mime.sliced(6) : u"txt"_s));
}

Attachment attachmentIn(const sql::Connection& connection, const sql::Row& row) {
    return {.id = row.text(0),
            .name = row.text(1),
            .mime = row.text(2),
            .size = row.integer(3),
            .path = row.integer(4) == 0 ? QString{} : copyPath(connection, row.text(0), row.text(2))};
}

} // namespace

Result<Checked> read(const QString& path, const QString& name) {
    const QFileInfo info{paths::expandHome(path)};
    const auto shown = shownName(name.isEmpty() ? info.fileName() : name);
    const auto refuse = [&](const QString& why) {
        return fail(ErrorCode::InvalidParams,
                    u"“%1” was not attached: %2."_s.arg(shown.isEmpty() ? path : shown, why));
    };
    if (!info.isAbsolute())
        return refuse(u"give its whole path"_s);
    if (!info.exists())
        return refuse(u"there is no such file"_s);
    if (!info.isFile())
        return refuse(info.isDir() ? u"it is a folder"_s : u"it is not an ordinary file"_s);
    QFile file{info.filePath()};
    if (!file.open(QIODevice::ReadOnly))
        return refuse(u"it cannot be read (%1)"_s.arg(file.errorString()));

    const auto mime = imageMime(file.peek(12));
    const auto limit = mime.isEmpty() ? textLimit : imageLimit;
    const auto content = file.read(limit + 1);
    if (file.error() != QFile::NoError)
        return refuse(u"it cannot be read (%1)"_s.arg(file.errorString()));
    if (content.isEmpty())
        return refuse(u"it is empty"_s);
    if (!mime.isEmpty() && content.size() > limit)
        return refuse(u"it is over the limit of 20 MiB for an image"_s);
    if (!mime.isEmpty())
        return Checked{.name = shown, .mime = mime, .content = content};

    // The limit may cut a character in two, which is not the file's fault.
    QStringDecoder decode{QStringDecoder::encodingForData(content).value_or(QStringDecoder::Utf8),
                          content.size() > limit ? QStringDecoder::Flag::Default
                                                 : QStringDecoder::Flag::Stateless};
    const QString decoded = decode(content);
    if (decode.hasError() || decoded.contains(QChar::Null))
        return refuse(u"it is neither UTF-8 text nor a PNG, JPEG or WebP image"_s);
    if (content.size() > limit)
        return refuse(u"it is over the limit of 1 MiB for text"_s);
    return Checked{.name = shown, .mime = u"text/plain"_s, .content = decoded.toUtf8()};
}

Result<Checked> decode(const protocol::Upload& upload) {
    const auto name = shownName(upload.name.value);
    const auto content =
        QByteArray::fromBase64Encoding(upload.data.toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    const auto mime = imageMime(*content);
    if (!content || mime.isEmpty())
        return fail(ErrorCode::InvalidParams,
                    u"“%1” was not attached: it is not a PNG, JPEG or WebP image in Base64."_s.arg(name));
    return Checked{.name = name, .mime = mime, .content = *content};
}

Error refusalInTemporary() {
    return {.code = ErrorCode::InvalidParams,
            .message = u"A temporary conversation takes no attachments, because their copies would be on the "
                       "disk. Paste the text instead."_s};
}

Error refusalOfTooMany(const QString& name) {
    return {.code = ErrorCode::InvalidParams,
            .message =
                u"“%2” was not attached: a message takes at most %1 files."_s.arg(countLimit).arg(name)};
}

Result<Attachment> store(const sql::Connection& connection, const Checked& file) {
    if (const auto made = paths::makePrivateDirectory(copiesFolder(connection).path()); !made)
        return fail(made.error());
    const auto id = QUuid::createUuid().toString(QUuid::Id128);
    const auto copy = copyPath(connection, id, file.mime);
    if (const auto saved = saveFile(copy, file.content, Readers::OwnerAlone); !saved)
        return fail(ErrorCode::Storage, u"“%1” was not attached. %2"_s.arg(file.name, saved.error().message));
    return Attachment{
        .id = id, .name = file.name, .mime = file.mime, .size = file.content.size(), .path = copy};
}

void hold(sql::Connection& connection, const QString& conversation, qint64 holder,
          const QList<Attachment>& attachments) {
    for (const auto& each : attachments) {
        connection.execute("INSERT INTO attachments (id, conversation, holder, name, mime, size)"
                           " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
                           " SET conversation = excluded.conversation, holder = excluded.holder",
                           {each.id, conversation, holder, each.name, each.mime, each.size});
    }
}

QHash<qint64, QList<Attachment>> held(sql::Connection& connection, const QString& conversation, qint64 first,
                                      qint64 last) {
    QHash<qint64, QList<Attachment>> byHolder;
    connection.visit("SELECT id, name, mime, size, has_copy, holder FROM attachments"
                     " WHERE conversation = ? AND holder BETWEEN ? AND ? ORDER BY holder, position",
                     {conversation, first, last}, [&](const sql::Row& row) {
                         byHolder[row.integer(5)].append(attachmentIn(connection, row));
                         return true;
                     });
    return byHolder;
}

std::optional<Attachment> find(sql::Connection& connection, const QString& conversation, const QString& id) {
    const auto found = connection.select("SELECT id, name, mime, size, has_copy FROM attachments WHERE id = "
                                         "? AND conversation = ? AND has_copy",
                                         {id, conversation},
                                         [&](const sql::Row& row) { return attachmentIn(connection, row); });
    return found.isEmpty() ? std::nullopt : std::optional{found.first()};
}

void sweep(sql::Connection& connection) {
    auto folder = copiesFolder(connection);
    for (const auto& name : folder.entryList(QDir::Files | QDir::Hidden, QDir::Unsorted)) {
        // After a failure there is no row, which must not be taken for a count of 0.
        const auto holders =
            connection.select("SELECT count(*) FROM attachments WHERE id = ? AND has_copy",
                              {name.section(u'.', 0, 0)}, [](const sql::Row& row) { return row.integer(0); });
        if (holders == QList<qint64>{0})
            folder.remove(name);
    }
}

} // namespace cere::attachments
