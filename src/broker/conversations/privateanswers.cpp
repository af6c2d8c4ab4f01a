#include "broker/conversations/privateanswers.h"

namespace cere {
namespace {

constexpr auto privateMark = "[private]"_L1;
/// Masking anything shorter would garble ordinary words, and show the answer by where it did.
constexpr qsizetype shortestMasked = 4;

QString labelled(const protocol::Question& question, QStringList values) {
    for (auto& value : values) {
        if (const auto option = std::ranges::find(question.options, value, &protocol::Option::value);
            option != question.options.end())
            value = option->label;
    }
    return values.isEmpty() ? u"(no answer)"_s : values.join(", "_L1);
}

} // namespace

QString PrivateAnswers::note(const ApprovalRequest& form, const Verdict& verdict) {
    QStringList lines;
    for (const auto& question : form.questions) {
        const auto values = verdict.answers.value(question.id);
        const bool hidden = question.secret && !values.isEmpty();
        lines.append(u"%1\n→ %2"_s.arg(question.text.isEmpty() ? question.heading : question.text,
                                       hidden ? privateMark : labelled(question, values)));
        for (const auto& value : hidden ? values : QStringList{}) {
            // A tool's output is often JSON, in which it would be escaped.
            const auto quoted = QString::fromUtf8(json::serialise(QJsonArray{value}));
            if (value.size() >= shortestMasked)
                m_answers << value << quoted.sliced(2, quoted.size() - 4);
        }
    }
    std::ranges::sort(m_answers, std::greater{}, &QString::size);
    return lines.join(u'\n');
}

QString PrivateAnswers::masked(QString text) const {
    for (const auto& answer : m_answers)
        text.replace(answer, privateMark);
    return text;
}

QString PrivateAnswers::masked(const QString& piece, QString& held) const {
    if (m_answers.isEmpty())
        return piece;
    auto text = masked(held + piece);
    const auto beginsAnswer = [&](qsizetype length) {
        return std::ranges::any_of(m_answers, [&](const QString& answer) {
            return answer.startsWith(QStringView{text}.last(length));
        });
    };
    auto length = std::min(text.size(), m_answers.first().size());
    while (length > 0 && !beginsAnswer(length))
        --length;
    held = text.last(length);
    text.chop(length);
    return text;
}

} // namespace cere
