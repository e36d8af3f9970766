// Markers and string helpers that the other base files share.

#ifndef UTILS_TD
#define UTILS_TD

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

// TableGen has no functions: instantiate one of these and read `.result`.
class StrFunc<string r> { string result = r; }

// A builder argument with a default.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

// "lower_bound" -> "LowerBound"
class snakeCaseToCamelCase<string str> {
  defvar cut = !find(str, "_");
  string ret = !if(!lt(cut, 0), firstCharToUpper<str>.ret,
                   firstCharToUpper<!substr(str, 0, cut)>.ret #
                   snakeCaseToCamelCase<!substr(str, !add(cut, 1))>.ret);
}

// Beware: to the right of `#`, a global name is pasted as it is spelled. Use !strconcat there.

// Fills a field where MLIR has a C++ body. odsgen asks only whether there is one.
defvar _cppBody = "/* defined by MLIR */";

#endif // UTILS_TD
