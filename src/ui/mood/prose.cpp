#include "ui/mood/prose.h"

#include "base/result.h"

#include <QRegularExpression>

#include <md4c.h>

namespace cere::ui {
namespace {

struct ProseReader {
    bool keepsAll = false;
    QByteArray prose;
    int foreignDepth = 0;

    template <int Step>
    static int crossBlock(MD_BLOCKTYPE type, void* /*detail*/, void* self) {
        auto& reader = *static_cast<ProseReader*>(self);
        if (type == MD_BLOCK_CODE || type == MD_BLOCK_QUOTE || type == MD_BLOCK_TABLE)
            reader.foreignDepth += Step;
        if (!reader.prose.endsWith('\n'))
            reader.prose += '\n';
        if (type == MD_BLOCK_LI && Step > 0)
            reader.prose += "– ";
        return 0;
    }

    static int crossSpan(MD_SPANTYPE /*type*/, void* /*detail*/, void* /*self*/) { return 0; }

    static int readText(MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
        auto& reader = *static_cast<ProseReader*>(self);
        if (reader.keepsAll)
            reader.prose += type == MD_TEXT_SOFTBR ? QByteArrayView{" "} : QByteArrayView{text, size};
        else if (reader.foreignDepth == 0)
            reader.prose += type == MD_TEXT_NORMAL ? QByteArrayView{text, size} : QByteArrayView{" "};
        return 0;
    }
};

QString readProse(const QString& markdown, ProseReader reader) {
    static constexpr MD_PARSER parser{.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                      .enter_block = ProseReader::crossBlock<1>,
                                      .leave_block = ProseReader::crossBlock<-1>,
                                      .enter_span = ProseReader::crossSpan,
                                      .leave_span = ProseReader::crossSpan,
                                      .text = ProseReader::readText};
    const auto bytes = markdown.toUtf8();
    md_parse(bytes.constData(), bytes.size(), &parser, &reader);
    return QString::fromUtf8(reader.prose).replace(u"– \n"_s, u"– "_s).trimmed();
}

} // namespace

QString plainWords(const QString& markdown) {
    return readProse(markdown, {.keepsAll = true});
}

QString ownWords(const QString& markdown) {
    static const QRegularExpression borrowed{
        uR"("[^"\n]*"?|“[^”\n]*”?|«[^»\n]*»?|`[^`\n]*|(?<!\w)['‘](?:[^'’\n]|['’](?=\w)){1,200}+['’]|\bhttps?://\S+)"_s};
    return readProse(markdown, {}).replace(borrowed, u" "_s);
}

} // namespace cere::ui
