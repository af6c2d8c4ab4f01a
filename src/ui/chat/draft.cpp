#include "ui/chat/draft.h"

#include "base/paths.h"
#include "ui/transcript/transcriptrow.h"

#include <QBuffer>
#include <QClipboard>
#include <QMimeData>
#include <QTemporaryFile>

namespace cere::ui {
namespace {

/// More than this is no longer something to edit in a message box.
constexpr qsizetype longPaste = 50'000;

} // namespace

Draft::Draft(BrokerLink& link) : m_link(link) {
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(400ms);
    m_saveTimer.callOnTimeout(this, &Draft::save);
    connect(&link, &BrokerLink::synchronised, this, [this] {
        save();
        load();
    });
    link.client().on(protocol::transcriptRewritten, this, [this](rpc::Nothing) { load(); });
    link.client().on(protocol::draftChanged, this, [this](const protocol::DraftChanged& change) {
        if (change.conversation == m_conversation)
            load();
    });
}

void Draft::edit(const QString& text, bool forget) {
    ++m_edits;
    m_typed = m_typed || text.isEmpty();
    m_unsaved[m_conversation] = {.conversation = m_conversation,
                                 .text = {text},
                                 .revision = m_stored.revision,
                                 .forget = forget || m_unsaved.value(m_conversation).forget.value_or(false)};
    if (!m_saveTimer.isActive())
        m_saveTimer.start();
    if (text != m_text) {
        m_text = text;
        emit textChanged();
    }
}

void Draft::setText(const QString& text) {
    if (text != m_text)
        edit(text, false);
}

void Draft::noteSelection(int anchor, int cursor) {
    m_anchor = anchor;
    m_cursor = cursor;
}

void Draft::moveToEnd() {
    m_anchor = m_cursor = static_cast<int>(m_text.size());
    emit replaced();
}

void Draft::replace(const QString& text) {
    if (std::exchange(m_text, text) == text)
        return;
    m_typed = text.isEmpty();
    emit textChanged();
    moveToEnd();
}

void Draft::appendQuoted(const QString& text) {
    setText(m_text.isEmpty() ? text : m_text + "\n\n"_L1 + text);
    m_typed = false;
    moveToEnd();
}

void Draft::restore(const QString& text) {
    save();
    m_stored.revision = 0; // The broker then keeps the present text, however short.
    setText(text);
    m_typed = false;
    moveToEnd();
    save();
}

void Draft::forgetEarlier() {
    edit(m_text, true);
    save();
}

void Draft::open(const QString& conversation) {
    save();
    ++m_edits;
    m_conversation = conversation;
    m_stored = {};
    emit filesChanged();
    replace(m_unsaved.value(conversation).text.value);
    m_awaited = !m_unsaved.contains(conversation) && m_link.client().isConnected();
    load();
}

void Draft::carryTo(const QString& conversation) {
    const auto text = m_text;
    const auto attachments = m_stored.attachments;
    const bool typed = m_typed;
    if (!attachments.isEmpty())
        m_link.client().call(protocol::moveAttachments, {.conversation = m_conversation, .to = conversation});
    edit({}, true);
    open(conversation);
    m_stored.attachments = attachments;
    emit filesChanged();
    setText(text);
    m_typed = typed;
    moveToEnd();
}

void Draft::removeSent(const QString& conversation, const QString& sent) {
    if (conversation != m_conversation) {
        m_unsaved[conversation] = {.conversation = conversation, .forget = true};
    } else {
        edit(m_text.startsWith(sent) ? m_text.sliced(sent.size()) : m_text, true);
        m_stored.attachments.clear();
        emit filesChanged();
        moveToEnd();
    }
    save();
}

void Draft::load() {
    m_link.client().call(protocol::getDraft, {.conversation = m_conversation}, this,
                         [this, edits = m_edits](const Result<protocol::Draft>& stored) {
                             if (!stored)
                                 m_awaited = false;
                             else if (stored->conversation == m_conversation)
                                 adopt(*stored, edits != m_edits || m_unsaved.contains(m_conversation));
                         });
}

void Draft::adopt(const protocol::Draft& stored, bool isEditedSince) {
    const bool differs = stored.attachments != m_stored.attachments || stored.earlier != m_stored.earlier;
    m_stored.attachments = stored.attachments;
    m_stored.earlier = stored.earlier;
    if (differs)
        emit filesChanged();
    const bool isFirst = std::exchange(m_awaited, false);
    if (!isEditedSince) {
        m_stored.revision = stored.revision;
        replace(stored.text);
    } else if (isFirst && !stored.text.isEmpty()) {
        // What was typed before the draft arrived continues it.
        m_stored.revision = stored.revision;
        setText(stored.text + m_text);
        m_typed = false;
        moveToEnd();
    }
}

void Draft::save() {
    m_saveTimer.stop();
    for (const auto& params : m_unsaved.values()) {
        m_link.client().call(protocol::setDraft, params, this,
                             [this, params](const Result<protocol::DraftChanged>& outcome) {
                                 if (!outcome && outcome.error().code != ErrorCode::NotFound)
                                     return;
                                 const auto revision = outcome ? outcome->revision : 0;
                                 if (params.conversation == m_conversation)
                                     m_stored.revision = revision;
                                 const auto newer = m_unsaved.find(params.conversation);
                                 if (newer == m_unsaved.end())
                                     return;
                                 newer->revision = revision;
                                 if (newer->text.value == params.text.value && newer->forget == params.forget)
                                     m_unsaved.erase(newer);
                             });
    }
}

QVariantList Draft::files() const {
    QVariantList described;
    for (const auto& attachment : m_stored.attachments)
        described.append(describeAttachment(attachment));
    return described;
}

/// `source` lasts until the broker has made its copy.
void Draft::sendFile(const protocol::AttachParams& params, const std::shared_ptr<QFile>& source) {
    ++m_attaching;
    m_link.client().call(protocol::attachFile, params, this,
                         [this, source, key = m_conversation](const Result<protocol::Attachment>& outcome) {
                             --m_attaching;
                             if (!outcome) {
                                 emit refused(outcome.error().message);
                             } else if (key == m_conversation && !m_stored.attachments.contains(*outcome)) {
                                 m_stored.attachments.append(*outcome);
                                 emit filesChanged();
                             }
                         });
}

void Draft::attach(const QString& path) {
    sendFile({.conversation = m_conversation, .file = path}, nullptr);
}

void Draft::attachUrls(const QList<QUrl>& urls) {
    for (const auto& url : urls) {
        if (url.isLocalFile())
            attach(url.toLocalFile());
        else
            emit refused(tr("“%1” was not attached: it is not a file on this computer.")
                             .arg(url.toDisplayString().left(200)));
    }
}

void Draft::attachContent(const QByteArray& content, const QString& name) {
    const auto file = std::make_shared<QTemporaryFile>(paths::runtimeDirectory() + "/pasted-XXXXXX"_L1);
    if (file->open() && file->write(content) == content.size() && file->flush())
        sendFile({.conversation = m_conversation, .file = file->fileName(), .name = protocol::Name{name}},
                 file);
    else
        emit refused(tr("“%1” was not attached: %2.").arg(name, file->errorString()));
}

bool Draft::attachClipboard() {
    const auto* clipboard = QGuiApplication::clipboard()->mimeData();
    if (clipboard == nullptr)
        return false;
    const auto urls = clipboard->urls();
    const auto text = clipboard->text();
    const bool hasFiles = !urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile);
    // A spreadsheet offers a picture of its cells as well as their text.
    const bool hasImage = clipboard->hasImage() && (text.isEmpty() || !urls.isEmpty());
    if (m_temporary && (hasFiles || hasImage)) {
        emit refused(tr("A temporary conversation takes no attachments. Paste text instead."));
    } else if (hasFiles) {
        attachUrls(urls);
    } else if (hasImage) {
        QBuffer png;
        png.setData(clipboard->data(u"image/png"_s));
        if (png.data().isEmpty())
            clipboard->imageData().value<QImage>().save(&png, "png");
        attachContent(png.data(), tr("Pasted image.png"));
    } else if (text.size() > longPaste && !m_temporary) {
        attachContent(text.toUtf8(), tr("Pasted text.txt"));
    } else {
        return false;
    }
    return true;
}

void Draft::detach(const QString& id) {
    m_link.client().call(protocol::detachFile, {.conversation = m_conversation, .attachment = id});
    m_stored.attachments.removeIf(
        [&](const protocol::Attachment& attachment) { return attachment.id == id; });
    emit filesChanged();
}

} // namespace cere::ui
