"""Tragic Europe in a sandbox, with short words for its commonest orders."""

from tests.support.sandbox import GM, Sandbox, player

CRITICAL, SUCCESS, FAILURE, FUMBLE = 1, 50, 99, 100


class Europe(Sandbox):
    @classmethod
    def new(cls, seed=0):
        return cls.of("tragic-europe", seed=seed)

    def order(self, side, type, **fields):  # noqa: A002
        """The side's own player gives it. With real dice, the GM does so for them."""
        return self.do(type, GM if "faces" in fields else player(side), side=side, **fields)

    def plan(self, side, device, **fields):
        return self.odds("begin", player(side), device=device, **fields)

    def unmet(self, side, device, **fields):
        """By the name of each unmet requisite, its lacks."""
        return {
            each["name"]: each["lacks"] for each in self.plan(side, device, **fields)["requisites"] if each["lacks"]
        }

    def run(self, months, *faces):
        return self.do("run_calendar", wait=months, faces=list(faces))

    def all(self, kind, side=None):
        found = (each for each in self.board.state.entities.values() if each.kind == kind)
        ours = (each for each in found if side is None or each.side == side)
        return sorted(ours, key=lambda each: getattr(each, "order", 0))

    def one(self, kind, side=None):
        [found] = self.all(kind, side)
        return found

    def deposit(self, land, keyword, place=0):
        return [each for each in self.all("deposit") if (each.land, each.keyword) == (land, keyword)][place]

    def estate(self, side):
        return self[f"estate-{side}"]

    def nation(self, key):
        return self[f"nation-{key}"]

    def told(self, side):
        return " ".join(entry["text"] for entry in self.log(player(side)))

    def borrow(self, side, lender, *keywords, workers=0, **give):
        """A pact, accepted if the lender has a player."""
        take = {"deposits": [self.deposit(lender, each).id for each in keywords], "workers": workers}
        before = {pact.id for pact in self.all("pact")}
        self.order(side, "offer", to=lender, take=take, give=give)
        [pact] = [each for each in self.all("pact") if each.id not in before]
        if not pact.agreed:
            self.order(lender, "accept", pact=pact.id)
        return pact.id

    def cold_cannon(self, funds=(3, 3)):
        """Germania rents French copper and begins: 43 months, against Mechanics 85%."""
        self.borrow("germania", "france", "copper", gold=50)
        self.order("germania", "begin", device="cold-cannon", faces=list(funds))
        return self.one("work")

    def to_the_roll(self, *faces):
        """The one piece of work has a quarter left, and ends on these dice."""
        work = self.one("work")
        self.edit(work.id, done=work.months - 3)
        return self.run(3, *faces)

    def team(self, side):
        return self.one("work", side).team
