#include "broker/voice/text/prose.h"

#include <QHash>
#include <QString>

#include <md4c.h>

namespace cere::voice {
namespace {

QByteArray decodedEntity(const QByteArray& entity) {
    static const QHash<QByteArray, char32_t> named{{"amp", U'&'},  {"lt", U'<'},    {"gt", U'>'},
                                                   {"quot", U'"'}, {"apos", U'\''}, {"rsquo", U'\''}};
    const auto name = entity.sliced(1).chopped(1).toLower();
    const char32_t code = name.startsWith("#x")  ? name.sliced(2).toUInt(nullptr, 16)
                          : name.startsWith('#') ? name.sliced(1).toUInt()
                                                 : named.value(name);
    return code > U' ' ? QString::fromUcs4(&code, 1).toUtf8() : " ";
}

class ProseWriter {
public:
    explicit ProseWriter(const QByteArray& source) : m_source(source), m_prose(source.size() + 1, unspoken) {}

    QByteArray take() { return std::move(m_prose).chopped(1); }

    void crossBlock(MD_BLOCKTYPE type, bool entering) {
        if (type == MD_BLOCK_CODE)
            m_muted += entering ? 1 : -1;
        else if (type != MD_BLOCK_TD && type != MD_BLOCK_TH)
            separate(blockEnd);
        else if (!entering)
            separate(cellEnd);
    }

    void crossSpan(MD_SPANTYPE type, bool entering) {
        if (type == MD_SPAN_IMG || type == MD_SPAN_DEL)
            m_muted += entering ? 1 : -1;
        else if (type == MD_SPAN_A)
            m_inLink = entering;
    }

    void addText(MD_TEXTTYPE type, QByteArrayView text) {
        // Breaks and the like are md4c's own strings.
        if (std::less{}(text.data(), m_source.data()) || !std::less{}(text.data(), m_source.end())) {
            separate(' ');
            return;
        }
        auto spoken = type == MD_TEXT_ENTITY ? decodedEntity(text.toByteArray()) : text.toByteArray();
        const bool isCitation = m_inLink && spoken.size() <= 2 && spoken.toInt() > 0;
        if (m_muted > 0 || isCitation)
            return;
        if (type == MD_TEXT_CODE)
            spoken.replace('[', ' '); // An index is no citation.
        spoken.replace(cellEnd, ' ');
        const auto start = text.data() - m_source.data();
        std::ranges::copy(spoken, m_prose.begin() + start);
        m_end = start + text.size();
    }

private:
    /// The byte after a run of text is always markup or a line's end, so it is free to hold a mark.
    void separate(char mark) {
        if (m_end > 0 && m_prose[m_end] != blockEnd)
            m_prose[m_end] = mark;
    }

    QByteArrayView m_source;
    QByteArray m_prose;
    qsizetype m_end = 0;
    int m_muted = 0;
    bool m_inLink = false;
};

template <auto Member, class... Arguments>
int tell(void* writer, Arguments... arguments) {
    (static_cast<ProseWriter*>(writer)->*Member)(arguments...);
    return 0;
}

} // namespace

QByteArray proseOf(const QByteArray& markdown) {
    static constexpr MD_PARSER parser{
        .flags = MD_DIALECT_GITHUB | MD_FLAG_NOHTML,
        .enter_block = [](auto type, void*,
                          void* to) { return tell<&ProseWriter::crossBlock>(to, type, true); },
        .leave_block = [](auto type, void*,
                          void* to) { return tell<&ProseWriter::crossBlock>(to, type, false); },
        .enter_span = [](auto type, void*,
                         void* to) { return tell<&ProseWriter::crossSpan>(to, type, true); },
        .leave_span = [](auto type, void*,
                         void* to) { return tell<&ProseWriter::crossSpan>(to, type, false); },
        .text = [](auto type, const MD_CHAR* text, MD_SIZE size,
                   void* to) { return tell<&ProseWriter::addText>(to, type, QByteArrayView{text, size}); }};
    ProseWriter writer{markdown};
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &writer);
    return writer.take();
}

} // namespace cere::voice
