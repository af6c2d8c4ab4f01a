#include "ui/requests/questionfield.h"

#include "protocol/forms.h"

namespace cere::ui {

using protocol::AnswerType;

QuestionField::QuestionField(protocol::Question question, QObject* parent)
    : QObject(parent), m_question(std::move(question)) {
    if (m_question.type == AnswerType::Boolean)
        m_question.options = {{.value = u"true"_s, .label = tr("Yes")},
                              {.value = u"false"_s, .label = tr("No")}};
    if (m_question.options.isEmpty())
        m_written = m_question.preset.value(0);
    else
        m_chosen = m_question.preset;
}

QString QuestionField::title() const {
    return textIsQuestion() ? m_question.text : m_question.heading;
}

QString QuestionField::note() const {
    QStringList notes{textIsQuestion() ? QString{} : m_question.text};
    if (takesSeveral())
        notes << tr("Choose any that apply");
    if (!m_question.required)
        notes << tr("Optional");
    if (isSecret())
        notes << tr("Kept out of Cere's history");
    notes.removeAll(QString{});
    return notes.join(u" · "_s);
}

QVariantList QuestionField::options() const {
    QVariantList options;
    for (const auto& [value, label, description] : m_question.options)
        options.append(
            QVariantMap{{u"value"_s, value}, {u"label"_s, label}, {u"description"_s, description}});
    return options;
}

QString QuestionField::placeholder() const {
    if (!m_question.options.isEmpty())
        return tr("Something else…");
    if (m_question.type != AnswerType::Text)
        return m_question.type == AnswerType::Integer ? tr("A whole number") : tr("A number");
    static const QHash<QString, QString> examples{{u"email"_s, u"name@example.org"_s},
                                                  {u"uri"_s, u"https://"_s},
                                                  {u"date"_s, u"2030-01-31"_s},
                                                  {u"date-time"_s, u"2030-01-31T09:00:00Z"_s}};
    return examples.value(m_question.format, tr("Your answer"));
}

void QuestionField::toggle(const QString& value) {
    const bool wasChosen = m_chosen.removeAll(value) > 0;
    if (!takesSeveral())
        m_chosen.clear();
    if (!wasChosen)
        m_chosen.append(value);
    m_problem.clear();
    emit changed();
}

void QuestionField::write(const QString& text) {
    m_written = text;
    if (!takesSeveral())
        m_chosen.clear();
    m_problem.clear();
    emit changed();
}

std::optional<protocol::FormAnswer> QuestionField::check() {
    // Of one choice and written words, the later counts. The words are kept in case the user goes back to
    // them.
    const auto values = forms::checkAnswer(
        m_question, takesSeveral() || m_chosen.isEmpty() ? m_chosen + QStringList{m_written} : m_chosen);
    m_problem = values ? QString{} : values.error().message;
    emit changed();
    return values ? std::optional{protocol::FormAnswer{.question = m_question.id, .values = *values}}
                  : std::nullopt;
}

} // namespace cere::ui
