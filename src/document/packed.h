// Documents as a package holds them: MessagePack that reads back as the very same tree, under any file's name. Its
// first map or list has the longest of headers, which holds a zero byte and so starts no text.
#pragma once

#include <diorama/document.h>

bool is_packed_document(const void *bytes, size_t size);
// Appends the documents of a file, as dio_parse_all gives them. Returns false if they would read back differently.
bool pack_documents(const dio_node *documents, dio_text *out);
