#include "broker/providers/attachedcontent.h"

#include <QStringDecoder>

namespace cere {
namespace {

/// Longer than any run of backticks in `content`, which therefore cannot close it.
QString fenceFor(const QString& content) {
    qsizetype longest = 2;
    for (qsizetype run = 0; const QChar unit : content) {
        run = unit == u'`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return {longest + 1, u'`'};
}

void attach(AttachedContent& content, const protocol::Attachment& attachment) {
    const auto name = attachment.name.simplified();
    QFile file{attachment.path};
    if (!file.open(QIODevice::ReadOnly)) {
        content.problem = u"The attachment “%1” cannot be read: %2."_s.arg(name, file.errorString());
        content.text += u"\n\n[The attachment “%1” is no longer available.]"_s.arg(name);
    } else if (attachment.isImage()) {
        content.images.append({.mime = attachment.mime, .bytes = file.readAll()});
    } else {
        const QString body = QStringDecoder{QStringDecoder::Utf8}(file.readAll());
        content.text += u"\n\nAttached file “%1”:\n%2\n%3%4%2"_s.arg(
            name, fenceFor(body), body, body.endsWith(u'\n') ? QString{} : u"\n"_s);
    }
}

} // namespace

Task<AttachedContent> withAttachments(QString text, QList<protocol::Attachment> attachments) {
    if (attachments.isEmpty())
        co_return {.text = text};
    co_return co_await offThread([text, attachments] {
        AttachedContent content{.text = text};
        for (const auto& attachment : attachments)
            attach(content, attachment);
        return content;
    });
}

} // namespace cere
