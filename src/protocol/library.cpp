#include "protocol/library.h"

#include "protocol/citations.h"

#include <QDateTime>
#include <QRegularExpression>

namespace cere::protocol {
namespace {

/// Plain text that no Markdown reader takes for anything else.
QString escapedForMarkdown(QString text) {
    static const QRegularExpression special{uR"(([\\`*_\[\]<>#|~&!]))"_s};
    return text.simplified().replace(special, uR"(\\1)"_s);
}

/// In a fence longer than any run of backticks in it.
QString fenced(const QString& text) {
    qsizetype longest = 2;
    qsizetype run = 0;
    for (const auto character : text) {
        run = character == u'`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    const QString fence{longest + 1, u'`'};
    return fence + "text\n"_L1 + text + u'\n' + fence + "\n\n"_L1;
}

} // namespace

Result<Folder> folderNamed(const QList<Folder>& folders, const QString& given) {
    for (const auto& folder : folders) {
        if (folder.id == given || folder.name.compare(given.simplified(), Qt::CaseInsensitive) == 0)
            return folder;
    }
    return fail(ErrorCode::NotFound, u"There is no folder “%1”."_s.arg(given));
}

QString asMarkdown(const Conversation& conversation) {
    QStringList facts{conversation.provider, conversation.model, conversation.project,
                      QDateTime::fromMSecsSinceEpoch(conversation.updatedAt).date().toString(Qt::ISODate)};
    facts.removeAll(QString{});
    return u"# %1\n\n%2\n\n"_s.arg(
        escapedForMarkdown(conversation.title.isEmpty() ? u"Untitled"_s : conversation.title),
        escapedForMarkdown(facts.join(u" · "_s)));
}

QString asMarkdown(const Message& message) {
    const auto outcome =
        message.state == State::Completed ? QString{} : u" (%1)"_s.arg(json::nameOf(message.state));
    QString text;
    switch (message.role) {
    case Role::User:
        text = "## You\n\n"_L1 + message.text + "\n\n"_L1;
        for (const auto& attachment : message.attachments)
            text += u"*Attached: %1*\n\n"_s.arg(escapedForMarkdown(attachment.name));
        return text;
    case Role::Assistant:
        text = u"## Reply%1\n\n%2\n\n"_s.arg(outcome, citations::hidden(message.text));
        return message.detail.isEmpty() ? text
                                        : text + "> "_L1 + escapedForMarkdown(message.detail) + "\n\n"_L1;
    case Role::Notice:
        return "> "_L1 + escapedForMarkdown(message.text) + "\n\n"_L1;
    case Role::Sources:
        return "**Sources**\n\n"_L1 + fenced(message.text);
    case Role::Tool:
    case Role::Subagent:
    case Role::Reasoning:
        break;
    }
    const auto label = message.role == Role::Tool       ? u"Tool"_s
                       : message.role == Role::Subagent ? u"Subagent"_s
                                                        : u"Reasoning"_s;
    return u"**%1%2**\n\n"_s.arg(label, outcome) +
           fenced((message.text + "\n\n"_L1 + message.detail).trimmed());
}

} // namespace cere::protocol
