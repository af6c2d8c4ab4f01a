#include "ui/link/dialogs.h"

namespace cere::ui {

void Dialogs::ask(Question question) {
    m_question = std::move(question);
    ++m_asked;
    m_busy = false;
    m_error.clear();
    emit changed();
    emit asked();
}

Task<> Dialogs::act(QString name) {
    if (std::exchange(m_busy, true))
        co_return;
    emit changed();
    const QPointer alive{this};
    const auto asked = m_asked;
    const auto action = m_question.act;
    const auto outcome = co_await action(name);
    if (!alive || asked != m_asked)
        co_return;
    m_busy = false;
    m_error = outcome ? QString{} : outcome.error().message;
    emit changed();
    if (outcome)
        emit settled();
}

} // namespace cere::ui
