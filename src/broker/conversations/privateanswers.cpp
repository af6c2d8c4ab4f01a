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

/// Takes from `text` all that is certain, and gives it masked. Unless it is `whole`, an end that may grow
/// into one of `answers` is left.
QString maskUpTo(const QStringList& answers, QString& text, bool whole) {
    QString shown;
    QStringView rest{text};
    const auto mayGrowInto = [&](const QString& answer) {
        return answer.size() > rest.size() && answer.startsWith(rest);
    };
    while (!rest.isEmpty() && (whole || std::ranges::none_of(answers, mayGrowInto))) {
        const auto found =
            std::ranges::find_if(answers, [&](const QString& answer) { return rest.startsWith(answer); });
        if (found == answers.end())
            shown += rest.front();
        else
            shown += privateMark;
        rest = rest.sliced(found == answers.end() ? 1 : found->size());
    }
    text = rest.toString();
    return shown;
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
    return m_answers.isEmpty() ? text : maskUpTo(m_answers, text, true);
}

QString PrivateAnswers::masked(const QString& piece, QString& held) const {
    return m_answers.isEmpty() ? piece : maskUpTo(m_answers, held += piece, false);
}

} // namespace cere
