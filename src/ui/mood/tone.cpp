#include "ui/mood/tone.h"

#include "base/result.h"
#include "ui/mood/phrases.h"
#include "ui/mood/prose.h"

#include <QRegularExpression>
#include <QSet>

namespace cere::ui::tone {
namespace {

using Scores = std::array<double, std::to_underlying(Mood::Sleepy) + 1>;

constexpr double leastScore = 1;
/// How many times the runner-up's score the winner needs.
constexpr double leastLead = 1.3;
/// What is left of all that was said before: after each sentence, and after a "but".
constexpr double keptPerSentence = 0.85;
constexpr double keptAfterContrast = 0.3;
constexpr double exclaimed = 1.4;
constexpr qsizetype reachOfNegation = 4;

QSet<QString> setOf(const QString& words) {
    const auto list = words.split(u' ');
    return {list.begin(), list.end()};
}

/// Words, emoji and runs of punctuation, in lower case.
QStringList tokensOf(const QString& prose) {
    static const QRegularExpression token{uR"(\p{L}+(?:'\p{L}+)?|\p{So}|[.!?…]+(?!\w)|[,;:—\n])"_s};
    QStringList tokens;
    for (auto matches = token.globalMatch(prose.toLower().replace(u'’', u'\'')); matches.hasNext();)
        tokens.append(matches.next().captured());
    return tokens;
}

bool isEnglish(const QStringList& tokens) {
    static const auto common = setOf(
        u"the and of to is are was be it it's that that's this you your you're i i'm i'll we for with not "
        "but have has can will what how at let let's my from there they if or just about all"_s);
    qsizetype words = 0;
    qsizetype foreign = 0;
    qsizetype known = 0;
    for (const auto& token : tokens) {
        if (!token.front().isLetter())
            continue;
        ++words;
        foreign += std::ranges::any_of(token, [](QChar letter) { return letter.unicode() > 127; }) ? 1 : 0;
        known += common.contains(token) ? 1 : 0;
    }
    constexpr qsizetype tooFewToTell = 6;
    return foreign * 4 <= words && (words <= tooFewToTell || known * 9 >= words);
}

bool negates(const QString& word) {
    static const auto negations = setOf(u"not no never nothing neither nor without cannot isnt dont"_s);
    return negations.contains(word) || word.endsWith("n't"_L1);
}

bool contrasts(const QString& word) {
    static const auto words = setOf(u"but however nevertheless nonetheless"_s);
    return words.contains(word);
}

bool endsSentence(const QString& token) {
    return u".!?…\n"_s.contains(token.front());
}

/// Reads tokens in order. What it has heard counts for less with each later sentence.
class Listener {
public:
    /// Gives how many tokens it took.
    qsizetype hear(const QStringList& tokens, qsizetype position) {
        const auto& token = tokens[position];
        if (endsSentence(token)) {
            endSentence(token);
            return 1;
        }
        m_sentenceIsEmpty = false;
        for (const auto& phrase : phrasesStarting(token)) {
            if (tokens.mid(position, phrase.words.size()) != phrase.words)
                continue;
            if (m_negatedWords <= 0)
                scoreOf(phrase.mood) += phrase.weight;
            else if (phrase.mood == Mood::Happy) // "Not great" is bad, while "not worried" is nothing.
                scoreOf(Mood::Concerned) += phrase.weight * 0.9;
            return phrase.words.size();
        }
        if (contrasts(token)) {
            fade(m_past, keptAfterContrast);
            fade(m_sentence, keptAfterContrast);
        }
        const bool endsClause = contrasts(token) || token.front().isPunct();
        m_negatedWords = negates(token) ? reachOfNegation : endsClause ? 0 : m_negatedWords - 1;
        return 1;
    }

    Mood verdict() {
        endSentence({});
        const auto best = std::ranges::max_element(m_past) - m_past.begin();
        const double top = std::exchange(m_past.at(best), 0);
        const bool isClear = top >= leastScore && top >= leastLead * std::ranges::max(m_past);
        return isClear ? static_cast<Mood>(best) : Mood::Neutral;
    }

private:
    double& scoreOf(Mood mood) { return m_sentence.at(std::to_underlying(mood)); }

    static void fade(Scores& scores, double factor) {
        for (auto& score : scores)
            score *= factor;
    }

    void endSentence(const QString& marks) {
        m_negatedWords = 0;
        if (std::exchange(m_sentenceIsEmpty, true))
            return;
        if (marks.contains(u'!'))
            fade(m_sentence, exclaimed);
        if (marks.contains(u'?'))
            scoreOf(marks.contains(u'!') ? Mood::Surprised : Mood::Curious) +=
                marks.contains(u'!') ? 1.5 : 0.5;
        if (marks.contains(u'…') || marks.contains("..."_L1))
            scoreOf(Mood::Thinking) += 0.5;
        fade(m_past, keptPerSentence);
        std::ranges::transform(m_past, std::exchange(m_sentence, {}), m_past.begin(), std::plus{});
    }

    Scores m_past{};
    Scores m_sentence{};
    qsizetype m_negatedWords = 0;
    bool m_sentenceIsEmpty = true;
};

} // namespace

Mood ofReply(const QString& markdown) {
    if (markdown.size() > longestReply)
        return Mood::Neutral;
    const auto tokens = tokensOf(ownWords(markdown));
    if (!isEnglish(tokens))
        return Mood::Neutral;
    Listener listener;
    for (qsizetype position = 0; position < tokens.size();)
        position += listener.hear(tokens, position);
    return listener.verdict();
}

Mood ofRequest(const QString& text) {
    static const QRegularExpression hardTime{
        uR"(^\s*(?:i(?:['’]?m| am| feel|['’]?m feeling| am feeling)(?: so| really| very| a bit)? )"
        R"((?:sad|lonely|anxious|scared|overwhelmed|stressed|depressed|exhausted|upset|awful|miserable))"
        R"(|i(?:['’]ve)? had a (?:really )?(?:bad|rough|hard|terrible) (?:day|week|night))\b)"_s,
        QRegularExpression::CaseInsensitiveOption};
    return hardTime.match(text.left(200)).hasMatch() ? Mood::Tender : Mood::Neutral;
}

} // namespace cere::ui::tone
