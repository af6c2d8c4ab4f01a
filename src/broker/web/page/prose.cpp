#include "broker/web/page/prose.h"

#include <QRegularExpression>

namespace cere::page {
namespace {

/// A little more than the broker keeps, so that it knows that there was more.
constexpr qsizetype enoughText = 210'000;

bool isLeftOut(const Node& node) {
    static const QRegularExpression unseen{uR"(display\s*:\s*none|visibility\s*:\s*hidden)"_s,
                                           QRegularExpression::CaseInsensitiveOption};
    static const QStringList furniture{u"navigation"_s, u"banner"_s, u"contentinfo"_s, u"search"_s,
                                       u"dialog"_s};
    return node.isAny({GUMBO_TAG_HEAD, GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE, GUMBO_TAG_NOSCRIPT, GUMBO_TAG_NAV,
                       GUMBO_TAG_FOOTER, GUMBO_TAG_SVG, GUMBO_TAG_IFRAME, GUMBO_TAG_BUTTON, GUMBO_TAG_SELECT,
                       GUMBO_TAG_TEXTAREA}) ||
           node.has("hidden") || node["aria-hidden"] == "true"_L1 || furniture.contains(node["role"]) ||
           (node.has("style") && node["style"].contains(unseen));
}

bool isMain(const Node& node) {
    return node.tag() == GUMBO_TAG_MAIN || node["role"] == "main"_L1;
}

/// How many line ends stand before and after it.
int gapAround(const Node& node) {
    if (node.isAny({GUMBO_TAG_P, GUMBO_TAG_H1, GUMBO_TAG_H2, GUMBO_TAG_H3, GUMBO_TAG_H4, GUMBO_TAG_H5,
                    GUMBO_TAG_H6, GUMBO_TAG_PRE, GUMBO_TAG_TABLE, GUMBO_TAG_BLOCKQUOTE, GUMBO_TAG_HR,
                    GUMBO_TAG_ARTICLE}))
        return 2;
    return node.isAny({GUMBO_TAG_DIV, GUMBO_TAG_BR, GUMBO_TAG_LI, GUMBO_TAG_TR, GUMBO_TAG_DT, GUMBO_TAG_DD,
                       GUMBO_TAG_SECTION, GUMBO_TAG_ASIDE, GUMBO_TAG_HEADER, GUMBO_TAG_FIGCAPTION,
                       GUMBO_TAG_CAPTION, GUMBO_TAG_SUMMARY, GUMBO_TAG_ADDRESS, GUMBO_TAG_FORM})
               ? 1
               : 0;
}

/// White space and markers wait for the next word, so that an empty element leaves no trace.
class ProseWriter {
public:
    /// Outside the content, a header or an aside belongs to the site.
    void write(const Node& node, bool inContent) {
        if (!node.isElement()) {
            writeWords(node.ownText());
            return;
        }
        if (m_text.size() > enoughText || isLeftOut(node) ||
            (!inContent && node.isAny({GUMBO_TAG_HEADER, GUMBO_TAG_ASIDE})))
            return;
        const int gap = m_cellDepth > 0 ? 0 : gapAround(node);
        m_gap = std::max(m_gap, gap);
        m_space |= gapAround(node) > 0;
        if (node.tag() == GUMBO_TAG_PRE)
            put("```\n"_L1 + preformatted(node) + "\n```"_L1);
        else
            writeInside(node, inContent || isMain(node) || node.tag() == GUMBO_TAG_ARTICLE);
        m_gap = std::max(m_gap, gap);
        m_space |= gapAround(node) > 0;
    }

    const QString& text() const { return m_text; }

private:
    void writeInside(const Node& node, bool inContent) {
        const auto marker = markerOf(node);
        if (!marker.isEmpty())
            m_marker = marker;
        // A cell that holds a table or a heading lays out the page, and is no cell of data.
        const bool isCell = node.isAny({GUMBO_TAG_TD, GUMBO_TAG_TH}) && !node.first([](const Node& inner) {
            return inner.isAny({GUMBO_TAG_TABLE, GUMBO_TAG_H1, GUMBO_TAG_H2, GUMBO_TAG_H3, GUMBO_TAG_PRE});
        });
        if (isCell) {
            m_space = true;
            put(u"|"_s);
            m_space = true;
        }
        m_cellDepth += isCell ? 1 : 0;
        for (const auto child : node.children())
            write(child, inContent);
        m_cellDepth -= isCell ? 1 : 0;
        if (!marker.isEmpty())
            m_marker.clear();
    }

    static QString markerOf(const Node& node) {
        if (node.tag() >= GUMBO_TAG_H1 && node.tag() <= GUMBO_TAG_H6)
            return QString(node.tag() - GUMBO_TAG_H1 + 1, u'#') + u' ';
        return node.tag() == GUMBO_TAG_LI ? u"- "_s : QString{};
    }

    static QString preformatted(const Node& node) {
        QString text;
        const auto isLeaf = [](const Node& each) {
            return !each.isElement() || each.tag() == GUMBO_TAG_BR || isLeftOut(each);
        };
        for (const auto& leaf : node.all(isLeaf))
            text += leaf.tag() == GUMBO_TAG_BR ? u"\n"_s : leaf.ownText();
        return text.endsWith(u'\n') ? text.chopped(1) : text;
    }

    void writeWords(const QString& raw) {
        if (raw.isEmpty())
            return;
        m_space |= raw.front().isSpace();
        if (const auto words = raw.simplified(); !words.isEmpty())
            put(words);
        m_space |= raw.back().isSpace();
    }

    void put(const QString& words) {
        if (!m_text.isEmpty())
            m_text += m_gap > 0 ? QString(m_gap, u'\n') : QString(m_space ? 1 : 0, u' ');
        m_text += std::exchange(m_marker, {}) + words;
        m_gap = 0;
        m_space = false;
    }

    QString m_text;
    QString m_marker;
    int m_gap = 0;
    int m_cellDepth = 0;
    bool m_space = false;
};

} // namespace

QString proseOf(const Node& root) {
    ProseWriter main;
    for (const auto& node :
         root.all([](const Node& each) { return each.isElement() && (isMain(each) || isLeftOut(each)); }))
        main.write(node, true);
    if (!main.text().isEmpty())
        return main.text();
    ProseWriter whole;
    whole.write(root, false);
    return whole.text();
}

} // namespace cere::page
