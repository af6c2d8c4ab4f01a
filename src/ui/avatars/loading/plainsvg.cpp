#include "ui/avatars/loading/plainsvg.h"

#include "avatars/pack.h"

#include <QXmlStreamReader>
#include <QXmlStreamWriter>

namespace cere::ui {
namespace {

constexpr int depthLimit = 32;
constexpr int elementLimit = 10'000;
constexpr int gradientLimit = 500;
constexpr std::array drawnElements{
    "svg"_L1,  "defs"_L1,     "g"_L1,       "path"_L1, "rect"_L1,           "circle"_L1,        "ellipse"_L1,
    "line"_L1, "polyline"_L1, "polygon"_L1, "stop"_L1, "linearGradient"_L1, "radialGradient"_L1};

bool isNote(const QXmlStreamReader& reader) {
    const auto space = reader.namespaceUri();
    const auto name = reader.name();
    return (!space.isEmpty() && space != "http://www.w3.org/2000/svg"_L1) || name == "title"_L1 ||
           name == "desc"_L1 || name == "metadata"_L1;
}

void copyElement(QXmlStreamReader& reader, QXmlStreamWriter& writer) {
    writer.writeStartElement(reader.name().toString());
    for (const auto& attribute : reader.attributes()) {
        if (attribute.name() == "href"_L1 && !attribute.value().startsWith(u'#'))
            reader.raiseError(u"a link leads out of the file."_s);
        else if (attribute.name() == "href"_L1)
            writer.writeAttribute(u"xlink:href"_s, attribute.value().toString());
        else if (attribute.prefix().isEmpty())
            writer.writeAttribute(attribute.name().toString(), attribute.value().toString());
    }
}

} // namespace

Result<QByteArray> plainSvg(const QByteArray& svg) {
    QByteArray plain;
    QXmlStreamReader reader{svg};
    QXmlStreamWriter writer{&plain};
    int depth = 0;
    int elements = 0;
    int gradients = 0;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isDTD() && !reader.entityDeclarations().isEmpty()) {
            reader.raiseError(u"it declares entities."_s);
        } else if (reader.isEndElement()) {
            writer.writeEndElement();
            --depth;
        } else if (!reader.isStartElement()) {
            continue;
        } else if (isNote(reader)) {
            reader.skipCurrentElement();
        } else if (std::ranges::none_of(drawnElements, [&](auto name) { return reader.name() == name; })) {
            reader.raiseError(
                u"<%1> is not allowed. Use only shapes, groups and gradients."_s.arg(reader.name()));
        } else if (++depth > depthLimit || ++elements > elementLimit ||
                   (reader.name().endsWith("Gradient"_L1) && ++gradients > gradientLimit)) {
            reader.raiseError(u"it has more than %1 elements, %2 gradients or %3 levels."_s.arg(elementLimit)
                                  .arg(gradientLimit)
                                  .arg(depthLimit));
        } else {
            copyElement(reader, writer);
        }
    }
    if (reader.hasError())
        return avatars::refuse(u"line %1: %2"_s.arg(reader.lineNumber()).arg(reader.errorString()));
    return plain;
}

} // namespace cere::ui
