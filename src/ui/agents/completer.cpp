#include "ui/agents/completer.h"

#include <QKeyEvent>
#include <QQuickItem>
#include <QQuickWindow>

namespace cere::ui {
namespace {

/// A command counts only at the start of a message.
QString wordToComplete(const QString& draft) {
    static const QRegularExpression pattern{uR"((?:(?<!\S)[@$]\S{0,200}|^/[^\s/]{0,200})\z)"_s};
    return pattern.match(draft, std::max<qsizetype>(0, draft.size() - 201)).captured();
}

} // namespace

Completer::Completer(BrokerLink& link, ChatSession& chat, QObject* list)
    : QObject(list), m_link(link), m_chat(chat), m_rows({"offer", "description"}, this) {
    connect(chat.draft(), &Draft::textChanged, this, &Completer::follow);
}

QObject* Completer::messageBox() const {
    const auto* window = qobject_cast<QQuickItem*>(parent())->window();
    auto* focused = window == nullptr || !window->isVisible() ? nullptr : window->activeFocusItem();
    return focused != nullptr && focused->objectName() == "messageBox"_L1 ? focused : nullptr;
}

void Completer::follow() {
    const bool applies = m_chat.provider().kind == protocol::ProviderKind::Agent && messageBox() != nullptr;
    m_word = applies ? wordToComplete(m_chat.draft()->text()) : QString{};
    if (m_word.isEmpty()) {
        show({});
        return;
    }
    messageBox()->installEventFilter(this);
    const auto& conversation = m_chat.conversation();
    protocol::CompleteParams params{.word = {m_word},
                                    .provider = protocol::Name{conversation.provider},
                                    .project = protocol::Path{conversation.project}};
    if (!conversation.id.isEmpty())
        params.conversation = conversation.id;
    m_link.client().call(protocol::completeWord, params, this,
                         [this, word = m_word](const Result<QList<protocol::Completion>>& offers) {
                             if (word == m_word)
                                 show(offers.value_or(QList<protocol::Completion>{}));
                         });
}

void Completer::show(const QList<protocol::Completion>& offers) {
    constexpr qsizetype shownLimit = 6;
    m_offers = offers.mid(0, shownLimit);
    QList<RowModel::Row> rows;
    for (const auto& offer : std::as_const(m_offers))
        rows.append(RowModel::Row{offer.text, offer.description});
    m_rows.assign(rows);
    m_current = 0;
    emit currentChanged();
}

void Completer::accept(int index) {
    auto* draft = m_chat.draft();
    const QString text = draft->text().chopped(m_word.size()) + m_offers.value(index).text + u' ';
    draft->setText(text);
    draft->noteSelection(static_cast<int>(text.size()), static_cast<int>(text.size()));
    emit draft->replaced();
}

bool Completer::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool isPress = event->type() == QEvent::KeyPress;
    if (m_offers.isEmpty() || (!isPress && event->type() != QEvent::ShortcutOverride))
        return false;
    const auto key = static_cast<QKeyEvent*>(event)->key(); // NOLINT(*-static-cast-downcast)
    if (key != Qt::Key_Tab && key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_Escape)
        return false;
    event->accept();
    if (!isPress)
        return true;
    const auto count = static_cast<int>(m_offers.size());
    if (key == Qt::Key_Tab)
        accept(m_current);
    else if (key == Qt::Key_Escape)
        show({});
    else
        m_current = (m_current + (key == Qt::Key_Up ? count - 1 : 1)) % count;
    emit currentChanged();
    return true;
}

} // namespace cere::ui
