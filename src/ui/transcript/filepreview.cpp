#include "ui/transcript/filepreview.h"

#include "base/paths.h"
#include "base/text.h"
#include "ui/markdown/highlighter.h"
#include "ui/markdown/links.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QImageReader>
#include <QStringDecoder>

namespace cere::ui {
namespace {

using markdown::Destination;

constexpr qint64 shownBytes = qint64{512} * 1024;
constexpr qsizetype shownLines = 20'000;

struct Content {
    bool isPicture = false;
    QList<markdown::Block> lines;
    QString note;
};

QList<markdown::Block> numberedLines(const QString& text, const QString& language) {
    const auto spans = markdown::highlight(text, language);
    QList<markdown::Block> lines;
    for (const auto line : QStringView{text}.split(u'\n').mid(0, shownLines)) {
        const auto shown = text::elided(line.toString(), markdown::blockLength);
        const markdown::Block block{
            .kind = markdown::Block::Kind::Code,
            .text = shown,
            .spans = markdown::spansIn(spans, line.constData() - text.constData(), shown.size())};
        lines.append(block);
    }
    return lines;
}

Content contentOf(const QString& path, const QString& name) {
    const QFileInfo info{path};
    if (info.isDir())
        return {.lines = numberedLines(
                    QDir{path}.entryList(QDir::AllEntries | QDir::NoDotAndDotDot).join(u'\n'), {})};
    QFile file{path};
    if (!info.isFile() || !file.open(QIODevice::ReadOnly))
        return {.note = info.exists() ? FilePreview::tr("This file cannot be read.")
                                      : FilePreview::tr("There is no such file.")};
    // Not SVG, which can name other files.
    if (QByteArrayList{"png", "jpeg", "gif", "webp"}.contains(QImageReader::imageFormat(&file)))
        return {.isPicture = true};
    const auto bytes = file.read(shownBytes);
    QStringDecoder decode{QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8)};
    QString text = decode(bytes);
    if (text.contains(QChar::Null))
        return {.note = FilePreview::tr("This file is not text, or a picture that Cere can show.")};
    text.remove(u'\r');
    text.chop(text.endsWith(u'\n') ? 1 : 0);
    const bool isCut = !file.atEnd() || text.count(u'\n') >= shownLines;
    return {.lines = numberedLines(text, name.section(u'.', -1)),
            .note = isCut ? FilePreview::tr("Only the start of this file is shown.") : QString{}};
}

} // namespace

QString FilePreview::describe(const QString& address) const {
    const auto destination = markdown::destinationOf(address, m_project);
    if (address.isEmpty() || destination.kind == Destination::Kind::Web)
        return destination.target;
    if (destination.kind == Destination::Kind::None)
        return tr("%1 (this conversation has no project)").arg(text::revealHidden(address));
    const auto path = text::revealHidden(paths::abbreviateHome(destination.target));
    return destination.line > 0 ? u"%1:%2"_s.arg(path).arg(destination.line) : path;
}

void FilePreview::follow(const QString& address) {
    const auto destination = markdown::destinationOf(address, m_project);
    if (destination.kind == Destination::Kind::Web)
        QDesktopServices::openUrl(QUrl{destination.target});
    else if (destination.kind == Destination::Kind::File)
        load(destination.target, QFileInfo{destination.target}.fileName(), destination.line);
}

Task<> FilePreview::load(QString path, QString name, int line) {
    const QPointer alive{this};
    const auto content = co_await offThread([path, name] { return contentOf(path, name); });
    if (!alive)
        co_return;
    m_name = name;
    m_path = path;
    m_picture = content.isPicture ? QUrl::fromLocalFile(path) : QUrl{};
    m_lines = content.lines;
    m_line = line;
    m_note = content.note;
    emit changed();
    emit shown();
}

void FilePreview::close() {
    m_lines.clear();
    m_picture.clear();
    emit changed();
}

void FilePreview::copy(const QString& text) {
    QGuiApplication::clipboard()->setText(text);
}

} // namespace cere::ui
